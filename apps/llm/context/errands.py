"""Prompts for one question and one answer, and the errands that the small model runs for the context manager."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain

from pydantic import JsonValue, TypeAdapter, ValidationError

from apps.configuration.settings import Settings
from apps.llm import client
from apps.llm.context.previews import MANY, preview
from apps.llm.context.sizes import clip, cut, fits, size, written
from apps.llm.messages import Message, ModelUnavailable, Prompt
from apps.llm.prompts import text_of
from apps.traces.models import Step
from apps.traces.recorder import Recorder

GROUPS = TypeAdapter(list[list[int]])
COMPARED = 300  # characters of each text
LEAST_ROOM = 2000  # tokens, which is also the smallest budget


def task_prompt(
    settings: Settings, name: str, material: Mapping[str, JsonValue], kept: Mapping[str, JsonValue] | None = None
) -> Prompt:
    """For one question and one answer: the named prompt, and the material as data, within the budget.

    `kept` is never shortened. If it leaves too little for the rest, the budget gives way.
    """
    reserved = size(written(kept)) if kept else 0
    budget, whole = max(settings.policy.prompt_tokens, reserved + LEAST_ROOM), text_of(name, settings)

    def messages(system: str, data: Mapping[str, JsonValue]) -> list[Message]:
        return [{"role": "system", "content": system}, {"role": "user", "content": written({**(kept or {}), **data})}]

    if fits(sent := messages(whole, material), budget):
        return Prompt(sent, shown=material)
    system = clip(whole, (budget - reserved) / 2)
    room = float(budget - size(messages(system, {})))
    while True:
        shown, notes = shared(material, room)
        if fits(sent := messages(system, shown | ({"left_out": list(notes)} if notes else {})), budget):
            return Prompt(sent, dropped=[*([] if system == whole else ["the end of the prompt"]), *notes], shown=shown)
        room *= 0.8


def shared(material: Mapping[str, JsonValue], room: float) -> tuple[dict[str, JsonValue], list[str]]:
    """The smallest parts come first, and what they leave of an equal share goes to the others."""
    if room < len(material):
        return {}, ["everything"]
    shown, notes = dict(material), []
    for place, key in enumerate(sorted(material, key=lambda key: len(written(material[key])))):
        share, value = room / (len(material) - place), material[key]
        if isinstance(value, str):
            # It is escaped twice, as the material and as the message.
            start = clip(value, share)
            shown[key] = clip(start, share * size(start) / size(written(start)))
            notes += [] if shown[key] == value else [f"{key}: the start of {len(value)} characters"]
        else:
            seen = preview(value, share, MANY)
            shown[key] = seen.part
            notes += [f"{key}: {note}" for note in seen.notes]
        room -= size(written(shown[key]))
    return shown, notes


def by_small_model(
    settings: Settings,
    name: str,
    material: Mapping[str, JsonValue],
    recorder: Recorder,
    earlier: Iterable[Step] = (),
) -> str:
    """Blank when there is no small model, or it fails. It is not asked what this turn or `earlier` has asked."""
    if not settings.models.small:
        return ""
    prompt = task_prompt(settings, name, material)
    for step in chain(recorder.steps, earlier):
        match step.kind, step.input, step.output:
            case Step.Kind.MODEL, {"messages": messages}, {"text": str(text)} if messages == prompt.messages:
                return "" if step.error else text
    with suppress(ModelUnavailable):
        return client.complete(settings.models, "small", prompt, recorder).text
    return ""


def groups_of(settings: Settings, recorder: Recorder, texts: list[str]) -> list[list[int]] | None:
    """The model gives only places, so nothing that it writes is shown as a result."""
    numbered: dict[str, JsonValue] = {str(place): cut(text, COMPARED) for place, text in enumerate(texts)}
    found = re.search(r"\[.*\]", by_small_model(settings, "fold", {"texts": numbered}, recorder), re.DOTALL)
    try:
        groups = GROUPS.validate_json(found[0] if found else "")
    except ValidationError:
        return None
    return groups if all(0 <= place < len(texts) for group in groups for place in group) else None
