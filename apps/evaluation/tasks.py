"""Celery finds an app's jobs here. Each part keeps its own."""

from apps.evaluation.cases import tasks as cases  # noqa: F401
from apps.evaluation.datasets import tasks as datasets  # noqa: F401
from apps.evaluation.runs import tasks as runs  # noqa: F401
