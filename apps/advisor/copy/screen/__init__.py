"""Finds the words in a line that the Advertising Law restricts, and the claims that no given fact backs."""
