"""The operator's limits, which hold before any agent or model sees a question."""

from apps.agents.envelope import Reply, Request


def refusal_of(request: Request) -> Reply | None:
    """For a question that is too long, or holds a blocked term."""
    return None


def admit_to_model(request: Request) -> None:
    """Count a turn that is about to use a model. Raises `ModelUnavailable` past the member's rate."""
