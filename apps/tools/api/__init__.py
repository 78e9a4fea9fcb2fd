"""The operations on tools. Samples, providers and recall have their own."""
