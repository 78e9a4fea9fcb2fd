"""The assistant over open protocols, with the same keys as the API."""
