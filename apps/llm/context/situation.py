"""All that a model could be told at one step of a turn. The context manager decides how much of it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import JsonValue

from apps.llm.messages import ToolCall


@dataclass(frozen=True)
class Offer:
    name: str
    description: str
    parameters: dict[str, Any]
    writes: bool = False
    # Its samples that are nearest to the question.
    positive: Sequence[str] = ()
    negative: Sequence[str] = ()
    # One of the policy's own, which is the same for every question and is never dropped.
    own: bool = False


@dataclass(frozen=True)
class Observation:
    """An action of this turn, and what came of it."""

    call: ToolCall
    # Which of the turn's model calls chose it; 0 when the workflow did, before the first.
    round: int
    # What the model wrote and thought beside its calls of that round.
    said: str = ""
    reasoning: str = ""
    # The name that the output is kept under. Blank when there is an error.
    variable: str = ""
    output: JsonValue = None
    error: str = ""


@dataclass(frozen=True)
class PastStep:
    tool: str
    arguments: JsonValue
    variable: str
    # The columns of its rows, when they are known.
    shape: str = ""


@dataclass(frozen=True)
class Exchange:
    question: str
    answer: str


@dataclass(frozen=True)
class Recollection:
    # The oldest first.
    exchanges: Sequence[Exchange] = ()
    # Of those before them.
    summary: str = ""
    steps: Sequence[PastStep] = ()
    preferences: Sequence[str] = ()
    # This turn's place in its conversation.
    turn_number: int = 1


@dataclass(frozen=True)
class Situation:
    question: str
    # What the workflow has settled: the language, the date, the periods named, the account's profile.
    facts: Mapping[str, JsonValue]
    offers: Sequence[Offer]
    recollection: Recollection = field(default_factory=Recollection)
    observations: Sequence[Observation] = ()
    # The name of the system prompt, and an operator's further instructions.
    prompt: str = "policy"
    instructions: str = ""
    # As data: URLs.
    images: Sequence[str] = ()
    # No action is left, and it must reply with what is known.
    last_call: bool = False
