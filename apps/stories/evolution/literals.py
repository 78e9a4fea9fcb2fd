"""The values that a question states, and which of its run's arguments took them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import JsonValue

from apps.stories import slots
from apps.stories.evolution import values
from apps.stories.evolution.cases import READ, Case
from apps.stories.templates import worded


@dataclass(frozen=True)
class Literal:
    start: int
    end: int
    text: str
    # A type of slot.
    type: str
    value: JsonValue
    # The tools and parameters that took it. An entity has its dimension, and no tool.
    uses: tuple[tuple[str, str], ...] = ()


def stated_in(case: Case) -> slots.Stated:
    return slots.Stated.within(case.question, case.context)


def arguments_of(case: Case) -> Iterator[tuple[tuple[str, str], JsonValue]]:
    for call in case.calls:
        for path, value in values.leaves(call.arguments):
            if value is not None and not isinstance(value, bool) and (call.tool != READ or path.endswith(".value")):
                yield (call.tool, values.key_of(path)), value


def literals_in(case: Case) -> list[Literal]:
    """In the question's order. Of readings that overlap, the first here counts."""
    found: list[Literal] = []
    for literal in (*entities_in(case), *taken_in(case), *mentioned_in(case)):
        if not any(literal.start < each.end and each.start < literal.end for each in found):
            found.append(literal)
    return sorted(found, key=lambda each: each.start)


def entities_in(case: Case) -> Iterator[Literal]:
    stated = stated_in(case)
    for name in stated.names:
        if len(name.entities) == 1:
            entity, text = name.entities[0], stated.typed[name.start : name.end]
            yield Literal(name.start, name.end, text, "entity", slots.entity_value(entity), (("", entity.dimension),))


def taken_in(case: Case) -> Iterator[Literal]:
    stated, arguments = stated_in(case), list(arguments_of(case))
    periods = [each for each in stated.mentions if each.kind == "period"]
    for text in sorted(
        {each for _use, each in arguments if isinstance(each, str)}, key=lambda each: (-len(each), each)
    ):
        span = (
            values.position(text, stated.typed) if 1 < len(text) < len(stated.typed) * 0.7 or text.isdigit() else None
        )
        if span and not any(span[0] < each.end and each.start < span[1] for each in periods):
            span = next(((each.start, each.end) for each in stated.mentions if each.text == text), span)
            kind = "id" if values.is_code(text) or text.isdigit() else "text"
            yield Literal(*span, text, kind, text, tuple(use for use, each in arguments if each == text))
    for mention in stated.mentions:
        if mention.number is not None:
            number = float(mention.number)
            meant = (number, number / 100) if mention.percent else (number,)
            if taken := [(use, each) for use, each in arguments if each in meant]:
                kind = "integer" if isinstance(taken[0][1], int) else "number"
                uses = tuple(use for use, _value in taken)
                yield Literal(mention.start, mention.end, mention.text, kind, taken[0][1], uses)


def mentioned_in(case: Case) -> Iterator[Literal]:
    for each in stated_in(case).mentions:
        if each.kind == "period" and each.period:
            yield Literal(
                each.start, each.end, each.text, "period", each.period.model_dump(mode="json"), (("", "period"),)
            )
        else:
            yield Literal(each.start, each.end, each.text, "number" if each.kind == "number" else "text", each.text)


def given_in(case: Case) -> list[str]:
    """How an answer may write what the question itself states."""
    given = []
    for literal in literals_in(case):
        if literal.type not in ("integer", "number"):
            given += [literal.text, worded(literal.value)]
        if literal.type == "period" and isinstance(literal.value, dict):
            given += [str(literal.value["start"]), str(literal.value["end"])]
    return given


def replaced(case: Case, changes: list[tuple[Literal, str]]) -> str:
    text = stated_in(case).typed
    for literal, words in sorted(changes, key=lambda each: -each[0].start):
        text = text[: literal.start] + words + text[literal.end :]
    return re.sub(r" +", " ", text).strip()


def masked(case: Case) -> str:
    return replaced(case, [(each, values.BLANK) for each in literals_in(case)]).lower().strip(" ?!.。")
