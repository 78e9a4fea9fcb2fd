"""The console's pages. They call the same actions as the API."""
