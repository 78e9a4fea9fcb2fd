"""The operator's pages for tools. Samples, providers and recall have their own."""
