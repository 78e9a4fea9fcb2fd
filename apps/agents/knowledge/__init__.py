"""The knowledge agent: quotes the passages that answer a question, or says that it does not know."""
