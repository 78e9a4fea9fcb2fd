"""What agents say to each other, and to callers of the API."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, JsonValue

from apps.cards.blocks import Block, Buttons, Card, Question, Text
from apps.tools.calling import Caller
from apps.tools.tool import Context
from apps.traces.recorder import Recorder

OutputType = Literal["table", "answer", "clarification", "text"]


class Task(BaseModel):
    task_id: str
    name: str
    type: str
    input: Any
    output: Any
    additionalOutput: dict[str, Any]


class AdditionalOutput(BaseModel):
    text: str
    route: Literal["workflow", "story", "policy"] = "workflow"
    conversation_id: str = ""
    trace_id: str = ""
    # The question as it was understood, with what a follow-up left unsaid filled in.
    rewriteInput: str = ""
    variables: list[str] = []
    card: Card


class Envelope(BaseModel):
    status: Literal["success", "failed", "unsupported"]
    outputType: OutputType
    output: Any
    outputSchema: dict[str, Any]
    additionalOutput: AdditionalOutput
    tasks: list[Task] = []


@dataclass(frozen=True)
class Request:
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

    def caller(self) -> Caller:
        return Caller(self.context, self.recorder)


@dataclass(frozen=True)
class Reply:
    envelope: Envelope
    variables: dict[str, JsonValue] = field(default_factory=dict)
    # Of a reply that declines: the question is this agent's kind all the same, so its reason is the one to give.
    claimed: bool = False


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


def failure(text: str) -> Reply:
    return Reply(
        Envelope(
            status="failed",
            outputType="text",
            output={"text": text},
            outputSchema=TEXT_SCHEMA,
            additionalOutput=additional([Text(text=text, tone="warning")]),
        )
    )
