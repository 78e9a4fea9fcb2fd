"""Celery looks here for this app's jobs."""

from apps.tools.providers import tasks as providers
from apps.tools.recall import tasks as recall
from apps.tools.samples import tasks as samples

__all__ = ["providers", "recall", "samples"]
