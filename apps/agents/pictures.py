"""Screenshots that come with a question."""

from apps.agents.models import Turn


def pictures_of(turn: Turn) -> list[str]:
    """As data: URLs."""
    return []
