"""Evaluation tasks, their runs and the reports of those."""
