"""Celery looks here for this app's jobs."""

from apps.tools.providers import tasks as providers
from apps.tools.recall import tasks as recall

__all__ = ["providers", "recall"]
