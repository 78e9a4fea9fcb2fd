"""Queries over the rows in a tool's output, for the policy and for plans."""
