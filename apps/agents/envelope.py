"""What agents say to each other, and to callers of the API."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, JsonValue, model_validator

from apps.agents.models import Turn
from apps.cards.blocks import Block, Buttons, Card, Form, Question, Text
from apps.tools.calling import Caller
from apps.tools.tool import Arguments, Context
from apps.traces.recorder import Recorder

Status = Literal["success", "failed", "unsupported"]
OutputType = Literal["table", "diagnosis", "answer", "clarification", "confirmation", "result", "text"]


class Task(BaseModel):
    task_id: str
    name: str
    type: str
    input: Any
    output: Any
    additionalOutput: dict[str, Any]


class PartAnswer(BaseModel):
    rawInput: str
    rewriteInput: str
    status: Status
    outputType: OutputType
    output: Any


class AdditionalOutput(BaseModel):
    text: str
    route: Literal["workflow", "story", "policy"] = "workflow"
    conversation_id: str = ""
    trace_id: str = ""
    # The question as it was understood, with what a follow-up left unsaid filled in.
    rewriteInput: str = ""
    variables: list[str] = []
    # Of a request that was split, each part's own answer.
    parts: list[PartAnswer] = []
    card: Card


class Envelope(BaseModel):
    status: Status
    outputType: OutputType
    output: Any
    outputSchema: dict[str, Any]
    additionalOutput: AdditionalOutput
    tasks: list[Task] = []


class Action(BaseModel):
    """What the asker did with a card: sent a tool's form, or said yes or no to a write."""

    model_config = ConfigDict(extra="forbid")

    tool: str = Field("", max_length=64)
    arguments: Arguments = {}
    typed: dict[str, str] = Field({}, description="Further arguments, as the texts of the form's fields.")
    confirm: UUID | None = None
    cancel: UUID | None = None

    @model_validator(mode="after")
    def does_one_thing(self) -> Self:
        if sum(map(bool, (self.tool, self.confirm, self.cancel))) != 1:
            raise ValueError("give one of tool, confirm and cancel")
        return self


@dataclass(frozen=True)
class Request:
    turn: Turn
    # What the agent is to answer: the turn's input, one part of it, or a follow-up as it was rewritten.
    raw_input: str
    context: Context
    recorder: Recorder
    # Earlier results that the question may point at, the latest last.
    variables: dict[str, JsonValue]
    # The number of this turn's first result, so that names are never used twice in a conversation.
    next_variable: int = 1
    # The questions since the last answer, the latest first.
    unanswered: tuple[str, ...] = ()
    # An agent before this one has declined it, but claims it.
    claimed: bool = False
    action: Action | None = None

    def caller(self) -> Caller:
        return Caller(self.context, self.recorder)


@dataclass(frozen=True)
class Reply:
    envelope: Envelope
    variables: dict[str, JsonValue] = field(default_factory=dict)
    # Of a reply that declines: the question is this agent's kind all the same, so its reason is the one to give.
    claimed: bool = False
    # Only the asker can settle it, so no model is tried.
    final: bool = False
    # Tools that might do it. They are shown with whichever reply is given.
    offers: Sequence[Form] = ()

    def adding(self, *blocks: Block, rewrite: str = "") -> Self:
        """With more at the end of its card."""
        said = self.envelope.additionalOutput
        told = additional([*said.card.blocks, *blocks], said.rewriteInput or rewrite)
        told.route = said.route
        return replace(self, envelope=self.envelope.model_copy(update={"additionalOutput": told}))


TEXT_SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
OPTIONS_SCHEMA = {
    "type": "object",
    "properties": {"options": {"type": "array", "items": {"type": "string"}}},
    "required": ["options"],
}


def additional(blocks: list[Block], rewrite: str = "") -> AdditionalOutput:
    card = Card(blocks=blocks)
    return AdditionalOutput(text=card.text, card=card, rewriteInput=rewrite)


def ask_back(text: str, options: list[Question], *more: Block, claimed: bool = True) -> Reply:
    blocks: list[Block] = [Text(text=text), *([Buttons(items=options)] if options else []), *more]
    return Reply(
        Envelope(
            status="unsupported",
            outputType="clarification",
            output={"options": [option.ask for option in options]},
            outputSchema=OPTIONS_SCHEMA,
            additionalOutput=additional(blocks),
        ),
        claimed=claimed,
    )


def success(kind: OutputType, output: Any, schema: dict[str, Any], blocks: list[Block]) -> Reply:
    return Reply(
        Envelope(
            status="success", outputType=kind, output=output, outputSchema=schema, additionalOutput=additional(blocks)
        )
    )


def failure(text: str, *more: Block) -> Reply:
    return Reply(
        Envelope(
            status="failed",
            outputType="text",
            output={"text": text},
            outputSchema=TEXT_SCHEMA,
            additionalOutput=additional([Text(text=text, tone="warning"), *more]),
        )
    )
