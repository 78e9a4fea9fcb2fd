"""Follow-ups that lean on an answer which left no variables: a passage, or a tool's result."""
