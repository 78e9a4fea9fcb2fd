"""What the workflow cannot answer: one loop, in which a model chooses each action."""
