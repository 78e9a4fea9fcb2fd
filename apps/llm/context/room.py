"""How a budget is shared, and what gives way first when a prompt is over it."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace


@dataclass(frozen=True)
class Room:
    """The most that each part may take, as a share of the budget. Few take all of theirs."""

    instructions: float = 1
    question: float = 1
    facts: float = 0.15
    preferences: float = 0.1
    history: float = 0.25
    past_steps: float = 0.05
    examples: float = 0.08
    # Each of the policy's own tools, and all of the others together.
    ability: float = 0.3
    tools: float = 0.45
    # All of this turn's calls, of which the oldest go first.
    calls: float = 2
    # For each call or result.
    reasoning: float = 1
    arguments: float = 0.15
    latest_result: float = 0.2
    earlier_result: float = 0.2

    def times(self, factor: float) -> "Room":
        return Room(*(each * factor for each in astuple(self)))


CONCESSIONS: tuple[dict[str, float], ...] = (
    {},
    {"history": 0.1, "earlier_result": 0.08},
    {"examples": 0.03, "tools": 0.3, "earlier_result": 0.05, "arguments": 0.05},
    {"examples": 0, "history": 0.05, "tools": 0.2, "reasoning": 0.1, "latest_result": 0.15},
    {"reasoning": 0.02, "earlier_result": 0.03, "preferences": 0.04, "past_steps": 0.03, "calls": 0.5},
    {"instructions": 0.3, "latest_result": 0.1, "facts": 0.08, "calls": 0.35},
    {"ability": 0.1, "tools": 0.12, "history": 0.02, "instructions": 0.2, "calls": 0.25, "question": 0.5},
)
LAST_RESORTS = 12


def rooms(budget: int) -> Iterator[Room]:
    """In tokens, each tighter than the one before."""
    room = Room()
    for concession in CONCESSIONS:
        room = replace(room, **concession)
        yield room.times(budget)
    for step in range(1, LAST_RESORTS + 1):
        yield room.times(budget * 0.7**step)
