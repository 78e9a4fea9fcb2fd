"""Getting a model onto this machine. Nothing here imports Django."""
