"""Looks an account over after each import and every day, and keeps what it finds until that clears."""
