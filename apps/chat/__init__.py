"""The chat workspace and its socket."""
