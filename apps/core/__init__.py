"""Console furniture and plumbing that knows no tenant."""
