"""The policy against other agent loops, all on one scripted model and the same tools."""
