"""Jobs and schedules register as they are imported."""

from apps.stories.dispatch import indexing  # noqa: F401
