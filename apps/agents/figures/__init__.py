"""Every figure in a model's answer must have a source."""
