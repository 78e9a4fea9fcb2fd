"""What goes to a model, and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import JsonValue

from apps.core.errors import Problem

Purpose = Literal["policy", "small", "reasoning", "judge"]
# As OpenAI's chat completions take them. An assistant's message may have `reasoning_content`.
Message = dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    """Only `apps.llm.context` makes one, apart from the fixed texts of the connection test."""

    messages: Sequence[Message]
    tools: Sequence[dict[str, Any]] = ()
    # What was left out or shortened, in words, for the trace.
    dropped: Sequence[str] = ()
    # The part of each variable that the messages show, by its name.
    shown: Mapping[str, JsonValue] = field(default_factory=dict)


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    # As the model wrote them, which may not be JSON.
    arguments: str


@dataclass(frozen=True)
class Completion:
    # Without any reasoning.
    text: str = ""
    reasoning: str = ""
    calls: Sequence[ToolCall] = ()
    # It ran into the model's limit of output.
    cut_short: bool = False


class ModelUnavailable(Problem):
    """There is none, or the day's budget is spent. The message is fit for an advertiser."""

    status = 409


class ModelFailed(ModelUnavailable):
    status = 502

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        # For operators only: it may name the server and quote it. It never holds the key.
        self.cause = cause
