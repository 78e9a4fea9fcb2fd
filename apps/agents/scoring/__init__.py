"""Scores a model on questions about the demo that only the policy can answer."""
