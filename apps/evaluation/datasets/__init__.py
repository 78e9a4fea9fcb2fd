"""Versioned sets of conversations, each with what a right answer is like."""
