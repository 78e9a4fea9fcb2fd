"""Dates, numbers and spelling as people type them, for whatever reads a question."""
