"""Other ways to put a question, made without a model."""
