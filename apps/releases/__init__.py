"""Immutable versions of anything that operators edit, and which of them is in force."""
