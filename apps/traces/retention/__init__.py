"""How long traces are kept."""
