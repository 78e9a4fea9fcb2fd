"""The business's own terms: aliases, definitions, relations, and where each is mentioned."""
