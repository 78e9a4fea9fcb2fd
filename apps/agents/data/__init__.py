"""The data agent: plans a question as queries, runs them, and words the results."""
