"""This turn's calls and their results, as messages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pydantic import JsonValue

from apps.core.text import read_json
from apps.llm.context.dumps import error_code
from apps.llm.context.folding import Folder, Grouper
from apps.llm.context.previews import FEW, MANY, preview
from apps.llm.context.room import Room
from apps.llm.context.situation import Observation
from apps.llm.context.sizes import clip, fits, size, written
from apps.llm.messages import Message

READER = "read_variable"
# What could close the fence, or pass for a chat template's own token.
BREAKOUT = re.compile(r"<(?=\s*/?\s*data|[|｜])", re.IGNORECASE)
NAME = re.compile(r"[\w-]{1,64}", re.ASCII)
LONGEST_ID = 200
# A shorter result costs no more than saying which it repeats.
REPEATED = 30  # tokens


@dataclass(frozen=True)
class Result:
    seen: Observation
    value: JsonValue
    notes: list[str]
    # The model asked for just these rows, or has no way to ask for more.
    in_full: bool
    is_latest: bool


@dataclass
class Told:
    """One call and its result."""

    seen: Observation
    call: Message = field(default_factory=dict)
    content: str = ""
    shown: dict[str, JsonValue] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)


def fenced(text: str, name: str = "") -> str:
    return f"<data{name and ' ' + name}>{defused(text)}</data>"


def defused(text: str) -> str:
    return BREAKOUT.sub(r"\\u003c", text)


def results_of(observations: Sequence[Observation], can_read: bool, grouper: Grouper | None) -> list[Result]:
    results = []
    for place, seen in enumerate(observations):
        folder, was_read = Folder(grouper), seen.call.name == READER
        twin = next((each for each in observations[:place] if each.variable and each.output == seen.output), None)
        if twin and not was_read and not fits(seen.output, REPEATED):
            value, notes = None, [f"the same as {twin.variable}"]
        else:
            value = seen.output if was_read else folder.folded(seen.output)
            notes = folder.notes
        results.append(Result(seen, value, notes, was_read or not can_read, seen.round == observations[-1].round))
    return results


def told_within(results: Sequence[Result], room: Room, dropped: list[str]) -> list[Told]:
    """When not all fit, refusals go before results, and older calls before newer."""
    kept: dict[int, Told] = {}
    left = room.calls
    for place, result in sorted(enumerate(results), key=lambda each: (bool(each[1].seen.error), -each[0])):
        if left > 0:
            kept[place] = told = told_of(result, place, room)
            left -= size([told.call, told.content])
    if len(kept) < len(results):
        dropped.append(f"{len(results) - len(kept)} of this turn's calls")
    dropped += [note for place in sorted(kept) for note in kept[place].dropped]
    return [kept[place] for place in sorted(kept)]


def told_of(result: Result, place: int, room: Room) -> Told:
    seen, told = result.seen, Told(result.seen)
    # Servers parse the calls in a history, and refuse the request for one that is malformed.
    name = seen.call.name if NAME.fullmatch(seen.call.name) else "unknown"
    if (arguments := arguments_within(seen.call.arguments, room.arguments)) != seen.call.arguments:
        told.dropped.append(f"arguments of {name}")
    id = seen.call.id if len(seen.call.id) <= LONGEST_ID else f"call_{place}_long"
    told.call = {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}
    tokens = room.latest_result if result.is_latest else room.earlier_result
    if seen.error:
        error = clip(error_code(seen.error), tokens)
        told.content = f"Error: {defused(error)}"
        told.dropped += [] if error == seen.error else [f"the error of {name}, but for its code"]
        return told
    shown = preview(result.value, tokens * 2, MANY) if result.in_full else preview(result.value, tokens, FEW)
    shown.notes[:0] = result.notes
    is_withheld = shown.part is None and shown.notes
    told.content = fenced("\n".join(shown.notes) if is_withheld else shown.text, seen.variable)
    told.shown = {} if is_withheld else {seen.variable: shown.part}
    told.dropped += [f"{seen.variable}: {note}" for note in shown.notes]
    return told


def arguments_within(text: str, tokens: float) -> str:
    try:
        arguments = read_json(text)
    except ValueError:
        return "{}"
    if not isinstance(arguments, dict):
        return "{}"
    return text if fits(text, tokens) else written(preview(arguments, tokens).part or {})


def rounds_of(calls: Sequence[Told], room: Room, dropped: list[str]) -> list[Message]:
    messages: list[Message] = []
    reasons = any(each.seen.reasoning for each in calls)
    for number, group in groupby(calls, key=lambda each: each.seen.round):
        together = list(group)
        seen = together[0].seen
        said, reasoning = clip(seen.said, room.arguments), clip(seen.reasoning, room.reasoning)
        if (said, reasoning) != (seen.said, seen.reasoning):
            dropped.append(f"the end of what the model wrote or thought in its call {number}")
        message: Message = {"role": "assistant", "content": said, "tool_calls": [each.call for each in together]}
        # DeepSeek's thinking models refuse a call that comes back without it.
        messages.append(message | ({"reasoning_content": reasoning} if reasons else {}))
        messages += [{"role": "tool", "tool_call_id": each.call["id"], "content": each.content} for each in together]
    return messages
