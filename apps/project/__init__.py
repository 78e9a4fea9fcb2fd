"""Settings, URLs, the command line and the embedded servers."""
