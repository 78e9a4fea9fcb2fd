"""The operator's pages for the assistant's configuration."""
