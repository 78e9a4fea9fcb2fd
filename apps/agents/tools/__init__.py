"""Registered tools in chat, with no model."""
