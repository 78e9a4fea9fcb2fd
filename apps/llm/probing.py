"""The connection test: the kinds of call that a turn makes, with nothing of the organisation's in them."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from apps.core.secrets import without
from apps.core.text import read_json
from apps.llm.calling import Call
from apps.llm.messages import Completion, Message, ModelFailed, Prompt
from apps.llm.models import Endpoint

# For each call, since a person is waiting.
SECONDS = 90

TOOL = "parcel_location"
ARGUMENTS = {"type": "object", "properties": {"parcel_id": {"type": "string"}}, "required": ["parcel_id"]}
TOOLS = [{"type": "function", "function": {"name": TOOL, "description": "Finds a parcel.", "parameters": ARGUMENTS}}]
QUESTION: Message = {"role": "user", "content": "Where is parcel P7020? Use the tool, then answer in English."}
CITY = "Zhengzhou"
RED_SQUARE = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAEAAAABACAIAAAAlC+aJAAAAS0lEQVR42u3PQQkAAAgAsetfWiP4FgYrsKZeS0BA"
    "QEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEDgsqnc8OJg6Ln3AAAAAElFTkSuQmCC"
)

Outcome = Literal["passed", "warning", "failed", "skipped"]


@dataclass(frozen=True)
class Check:
    name: str
    label: str
    outcome: Outcome
    detail: str


@dataclass(frozen=True)
class Probe:
    # No check failed.
    ok: bool
    checks: list[Check]


def probe(endpoint: Endpoint) -> Probe:
    labels = {
        "answer": _("Answering"),
        "streaming": _("Streaming"),
        "usage": _("Token counts"),
        "tool_call": _("Calling a tool"),
        "tool_result": _("Reading a tool's result"),
        **({"images": _("Seeing an image")} if endpoint.sees_images else {}),
    }
    found = dict(findings(endpoint))
    skipped: tuple[Outcome, str] = ("skipped", "")
    checks = [Check(name, label, *found.get(name, skipped)) for name, label in labels.items()]
    return Probe(all(check.outcome != "failed" for check in checks), checks)


def findings(endpoint: Endpoint) -> Iterator[tuple[str, tuple[Outcome, str]]]:
    plain = called(endpoint, Prompt([{"role": "user", "content": "Count from one to five, in words."}]))
    yield "answer", (verdict := answering(plain))
    if verdict[0] == "failed":
        return
    whole = _("It sent the answer in one piece, so a reply will show only when it is finished.")
    yield "streaming", ("passed", "") if plain.wire.streamed else ("warning", whole)
    estimated = _("The server reported no tokens, so these are estimated from the length of the text.")
    yield "usage", ("warning", estimated) if plain.spent.estimated else ("passed", "")
    calling = called(endpoint, Prompt([QUESTION], TOOLS))
    yield "tool_call", (verdict := tool_calling(calling))
    if verdict[0] == "passed":
        yield "tool_result", saying(called(endpoint, Prompt([QUESTION, *answered(calling.completion)], TOOLS)), CITY)
    if endpoint.sees_images:
        parts = [
            {"type": "text", "text": "What colour is this? Answer in English."},
            {"type": "image_url", "image_url": {"url": RED_SQUARE}},
        ]
        yield "images", saying(called(endpoint, Prompt([{"role": "user", "content": parts}])), "red")


def called(endpoint: Endpoint, prompt: Prompt) -> Call:
    call = Call(endpoint, prompt, SECONDS)
    with suppress(ModelFailed):
        deque(call.run(), maxlen=0)
    return call


def answering(call: Call) -> tuple[Outcome, str]:
    if call.failure:
        return "failed", f"{call.failure.cause} {advice(call.wire.status)}".strip()
    if not call.completion.text:
        return "failed", instead(call.completion)
    return "passed", _("The first token came after %(time)d ms.") % {"time": call.first_token_ms or 0}


def advice(status: int | None) -> str:
    if status in (401, 403):
        return _("Check the API key, and that it may use this model.")
    if status in (402, 429):
        return _("Check the account's balance and rate limits.")
    if status and (status in (200, 404, 405) or 300 <= status < 400):
        return _("Check the model's name and the address, which usually ends in /v1.")
    return ""


def tool_calling(call: Call) -> tuple[Outcome, str]:
    if call.failure:
        return "failed", call.failure.cause
    if not call.completion.calls:
        return "failed", f"{_('It did not call the tool.')} {instead(call.completion)}"
    made = call.completion.calls[0]
    with suppress(ValueError):
        match made.name, read_json(made.arguments):
            case name, {"parcel_id": "P7020"} if name == TOOL:
                return "passed", ""
    return "failed", _("It made the wrong call: %(call)s") % {"call": without(f"{made.name} {made.arguments}")}


def answered(said: Completion) -> list[Message]:
    made = said.calls[0]
    calls = [{"id": made.id, "type": "function", "function": {"name": made.name, "arguments": made.arguments}}]
    reasoning = {"reasoning_content": said.reasoning} if said.reasoning else {}
    return [
        {"role": "assistant", "content": said.text, "tool_calls": calls, **reasoning},
        {"role": "tool", "tool_call_id": made.id, "content": f'{{"city": "{CITY}"}}'},
    ]


def saying(call: Call, word: str) -> tuple[Outcome, str]:
    if call.failure:
        return "failed", call.failure.cause
    if word.lower() in call.completion.text.lower():
        return "passed", ""
    missing = _("Its answer should have held “%(word)s”.") % {"word": word}
    return "warning", f"{missing} {instead(call.completion)}"


def instead(said: Completion) -> str:
    if said.cut_short:
        return _("The answer was cut off at the model's limit of output.")
    return _("It said: %(text)s") % {"text": without(said.text)} if said.text else _("It said nothing.")
