"""The assistant's settings, as one versioned whole."""
