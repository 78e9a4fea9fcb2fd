"""Celery finds an app's jobs here. Each part keeps its own."""

from apps.evaluation.cases import tasks as cases  # noqa: F401
