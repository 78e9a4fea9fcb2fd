from pydantic import JsonValue

from apps.agents.envelope import Request
from apps.agents.figures.sources import Origin
from apps.llm.context.situation import Recollection


def recollect(request: Request) -> Recollection:
    return Recollection()


def variable_name(turn_number: int, step_number: int) -> str:
    return f"v{turn_number}_{step_number}"


def earlier_variable(request: Request, name: str) -> tuple[Origin, JsonValue] | None:
    """The output of an earlier turn's step."""
    return None
