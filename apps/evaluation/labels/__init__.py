"""Annotators' work: labels, queues, reviews, and what is made from a label."""
