"""Learns stories from the policy's confirmed runs, by their traces alone."""
