"""Ad accounts, their reports, and questions about them."""
