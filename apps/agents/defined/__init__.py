"""Agents that operators define, or register by address."""
