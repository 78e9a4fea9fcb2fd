"""Ad copy: writing it from given facts, and screening it."""
