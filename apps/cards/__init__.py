"""The blocks that answers are drawn from."""
