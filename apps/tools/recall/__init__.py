"""Which tools a question may be for."""
