"""Which story a question means, and the agent that runs it."""
