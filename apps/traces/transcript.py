"""A model's call as its step shows it: what the model saw, what was left out, and what it said."""

from dataclasses import dataclass
from typing import Any

from apps.traces.models import Step
from apps.traces.values import Listed, duration, money, readable


@dataclass(frozen=True)
class Message:
    role: str
    text: Listed
    reasoning: Listed
    # The name, id and arguments of each.
    calls: list[tuple[str, str, Listed]]
    # The id of the call that a tool's message answers.
    answers: str = ""


@dataclass(frozen=True)
class Offered:
    name: str
    description: str
    parameters: str


@dataclass(frozen=True)
class Transcript:
    endpoint: dict[str, str]
    messages: list[Message]
    tools: list[Offered]
    dropped: list[str]
    said: Message
    cut_short: bool
    cause: str
    usage: dict[str, Any]
    cost: str
    first_token: str


def transcript_of(step: Step) -> Transcript | None:
    sent, said = step.input, step.output
    if not (step.kind == Step.Kind.MODEL and isinstance(sent, dict) and isinstance(said, dict)):
        return None
    calls = [(each["name"], each["id"], Listed(each["arguments"])) for each in said.get("calls", ())]
    return Transcript(
        endpoint=sent.get("endpoint", {}),
        messages=[message_of(each) for each in sent.get("messages", ())],
        tools=[offered(each["function"]) for each in sent.get("tools", ())],
        dropped=sent.get("dropped", []),
        said=Message("assistant", Listed(said.get("text", "")), Listed(said.get("reasoning", "")), calls),
        cut_short=said.get("cut_short", False),
        cause=said.get("cause", ""),
        usage=step.usage,
        cost=money(step.usage.get("cost", 0)),
        first_token=duration(said["first_token_ms"]) if said.get("first_token_ms") else "",
    )


def message_of(sent: dict[str, Any]) -> Message:
    content = sent.get("content") or ""
    text = content if isinstance(content, str) else "\n".join(map(words_of, content))
    calls = [
        (each["function"]["name"], each["id"], Listed(each["function"]["arguments"]))
        for each in sent.get("tool_calls") or ()
    ]
    reasoning = Listed(sent.get("reasoning_content") or "")
    return Message(sent["role"], Listed(text), reasoning, calls, sent.get("tool_call_id", ""))


def words_of(part: dict[str, Any]) -> str:
    """An image was stored as a note of its kind and size."""
    return str(part.get("text") or part.get("image_url", {}).get("url", ""))


def offered(function: dict[str, Any]) -> Offered:
    return Offered(function["name"], function.get("description", ""), readable(function.get("parameters", {})))
