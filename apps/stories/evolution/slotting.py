"""Turns the literals of a group's questions into typed slots, and the questions into triggers."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from apps.stories import slots
from apps.stories.definition import Slot
from apps.stories.evolution import values, words
from apps.stories.evolution.cases import Case
from apps.stories.evolution.literals import Literal, arguments_of, literals_in, replaced, stated_in
from apps.tools.inputs import properties_of
from apps.tools.registry import NoSuchTool, find

Bound = dict[str, Literal]

# What a model may have taken a question with no period to mean.
DEFAULT_PERIODS = ("last 7 days", "last 14 days", "last 30 days", "yesterday", "last week", "this month", "last month")
# rjieba's tags for verbs and prepositions. A verb that serves as a noun, such as 直播, has another.
VERB_TAGS = ("v", "p")
SHAPE = re.compile(r"[A-Za-z]+|\d+|.")


def bound_in(cases: Sequence[Case]) -> dict[Case, Bound]:
    """Each case's literals by the name of their slot, which is that of the parameter that most often took them."""
    literals = {case: [each for each in literals_in(case) if each.uses] for case in cases}
    usual = Counter(key for found in literals.values() for each in found for _tool, key in set(each.uses))
    bound: dict[Case, Bound] = {case: {} for case in cases}
    for case, found in literals.items():
        for literal in found:
            key = max(sorted(key for _tool, key in literal.uses), key=usual.__getitem__)
            if all(literal.value != each.value for each in bound[case].values()):
                bound[case][unused(re.sub(r"\W", "_", key)[:36], bound[case])] = literal
    said: dict[str, set[str]] = defaultdict(set)
    for name, literal in (item for each in bound.values() for item in each.items()):
        said[name].add(literal.text)
    return {
        case: {name: each for name, each in found.items() if is_variable(name, each, said[name])}
        for case, found in bound.items()
    }


def unused(name: str, taken: Any) -> str:
    return next(each for each in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if each not in taken)


def is_variable(name: str, literal: Literal, said: set[str]) -> bool:
    """A word that every question has, such as "refund", is a part of the question, even if a tool took it."""
    return literal.type != "text" or len(said) > 1 or bool(values.PERSONAL.search(name))


def slots_of(bound: dict[Case, Bound]) -> list[Slot]:
    found: dict[str, list[tuple[Case, Literal]]] = defaultdict(list)
    for case, literals in bound.items():
        for name, literal in literals.items():
            found[name].append((case, literal))
    made = [slot_of(name, each) for name, each in found.items() if name != "period"]
    ids = [slot for slot in made if slot.type == "id"]
    for slot in ids:
        slot.pattern = pattern_of([each.text for _case, each in found[slot.name]], keeps_letters=len(ids) > 1)
    default = default_period([case for case, literals in bound.items() if "period" not in literals])
    if default or "period" in found:
        made.append(Slot(name="period", type="period", label="", default=default))
    return made


def slot_of(name: str, seen: list[tuple[Case, Literal]]) -> Slot:
    types = Counter(each.type for _case, each in seen)
    literal = next(each for _case, each in seen if each.type == types.most_common(1)[0][0])
    tool, key = literal.uses[0]
    if literal.type in ("entity", "period"):
        return Slot.model_validate(
            {"name": name, "type": literal.type, **({} if key == "period" else {"dimension": key})}
        )
    schema: dict[str, Any] = {}
    with suppress(NoSuchTool):
        schema = properties_of(find(tool).parameters).get(key, {})
    choices = [each for each in schema.get("enum") or schema.get("examples", []) if isinstance(each, str) and each]
    kind = "number" if "number" in types and literal.type == "integer" else literal.type
    kind = "choice" if choices and "enum" in schema else kind
    label = introduction(seen) or schema.get("title", "")
    listed = choices[:100] if kind in ("choice", "text") else []
    return Slot.model_validate({"name": name, "type": kind, "label": label, "choices": listed})


def introduction(seen: list[tuple[Case, Literal]]) -> str:
    """The noun that most questions put before the value: 订单, "order"."""
    import rjieba

    before = (stated_in(case).typed[: each.start].rstrip(" :#") for case, each in seen)
    last = (rjieba.tag(text)[-1] for text in before if text)
    counts = Counter(word.lower() for word, tag in last if word.isascii() or tag not in VERB_TAGS)
    word, count = next(
        ((word, n) for word, n in counts.most_common() if len(word) > 1 and words.words_of(word)), ("", 0)
    )
    return word if word.isalpha() and 3 * count > len(seen) else ""


def pattern_of(ids: list[str], keeps_letters: bool) -> str:
    """Letters that all have are kept only to tell two kinds of id apart."""
    shapes = {tuple(run_of(each) for each in SHAPE.findall(id)) for id in ids}
    if len(shapes) > 1 or len(shape := list(shapes.pop())) > 6:
        return ""
    openings = {SHAPE.findall(id)[0].upper() for id in ids}
    if keeps_letters and len(openings) == 1 and len(set(ids)) > 1 and (letters := openings.pop()).isalpha():
        shape[0] = "".join(f"[{each}{each.lower()}]" for each in letters)
    return "".join(shape)


def run_of(text: str) -> str:
    return r"\d+" if text.isdigit() else "[A-Za-z]+" if text.isalpha() else re.escape(text)


def default_period(cases: list[Case]) -> str | None:
    def count(words: str) -> int:
        slot = Slot(name="period", type="period", default=words)
        periods = ((slots.default_of(slot, case.context.today), case) for case in cases)
        return sum(
            all(period[end] in [value for _use, value in arguments_of(case)] for end in ("start", "end"))
            for period, case in periods
            if isinstance(period, dict)
        )

    best = max(DEFAULT_PERIODS, key=count)
    return best if count(best) else None


def sample_of(case: Case, bound: Bound) -> str:
    """The question with `{slot}` for each value. One that no slot takes is left out, unless it is harmless."""
    names = {str(each.value): name for name, each in bound.items()}
    changes = [
        (each, f"{{{names[str(each.value)]}}}" if str(each.value) in names else " ")
        for each in literals_in(case)
        if str(each.value) in names or not is_harmless(each)
    ]
    return replaced(case, changes)


def is_harmless(literal: Literal) -> bool:
    if literal.type == "text":
        return bool(literal.uses) and not any(values.PERSONAL.search(key) for _tool, key in literal.uses)
    return literal.type in ("integer", "number", "period") and len(re.findall(r"\d", literal.text)) < 3
