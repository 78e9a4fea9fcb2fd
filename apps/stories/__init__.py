"""Stored plans with triggers, which run with no model call, and their evolution from good runs."""
