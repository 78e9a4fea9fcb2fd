from apps.tools.models import Registration


def touch(tool: Registration) -> None:
    """Call it in the transaction that changes a tool's state, description, tags, grants or samples, or deletes it."""
