"""The context manager: the only thing that builds a prompt."""
