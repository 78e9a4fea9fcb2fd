"""Agent Protocol v1."""
