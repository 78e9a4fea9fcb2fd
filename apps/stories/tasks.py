"""Jobs and schedules register as they are imported."""

from apps.stories.dispatch import indexing  # noqa: F401
from apps.stories.evolution import tasks as evolution  # noqa: F401
