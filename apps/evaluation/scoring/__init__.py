"""Asking a stored conversation again, and judging the answer by code."""
