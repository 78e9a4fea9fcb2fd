"""The operator's pages, and the operations of the API that serve the same needs."""
