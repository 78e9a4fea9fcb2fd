"""How a transform comes to be: by a coder and a reviewer in rounds, or derived from the examples."""
