"""Alerts that a member states in words."""
