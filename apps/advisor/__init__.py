"""Diagnosis, inspection, briefings, keywords and ad copy, each an executable agent."""
