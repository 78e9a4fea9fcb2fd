"""A story's slots, as a question states them. Periods and names are read here, the rest as a tool's arguments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.ads.language.mentions import find_mentions
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import of_kind
from apps.ads.query.catalog import EMPTY, Catalog, catalog_of
from apps.ads.query.names import Named
from apps.ads.tools import account_in
from apps.ads.vocabulary import ENTITY_DIMENSIONS
from apps.core.memo import once
from apps.core.patterns import finds
from apps.core.punctuation import commas
from apps.phrases.period import Period
from apps.phrases.spelling import normalise, squeeze
from apps.stories.definition import Slot, versions_of
from apps.tools import slots as arguments
from apps.tools.checking import Schema, misfits
from apps.tools.inputs import as_text
from apps.tools.slots.mentions import Mention, Question
from apps.tools.tool import Arguments, Context

# Where a sample has a slot's value.
HOLE = re.compile(r"\{(\w+)\}")
# A group that repeats, around something that repeats or branches, can take for ever to fail.
RUNAWAY = re.compile(r"\([^()]*(?:[+*|]|,\d*\})[^()]*\)+(?:[+*]|\{\d*,)")
ANY_DAY = date(2026, 6, 15)
MOST_OPTIONS = 6
ENDINGS = " ?!.。"
POLITE = r"请问|请|麻烦|帮我|查一?下|看一?下|please |, ?"
# Words that point, ask or set a condition.
NO_VALUE = re.compile(
    r"[这那哪它我除]|什么|和|以外|\b(?:this|that|it|my|which|what|and|or|except|not)\b", re.IGNORECASE
)

TEXT: Schema = {"type": "string"}
PERIOD: Schema = {"type": "object", "properties": {"start": TEXT, "end": TEXT, "unit": TEXT}}
ENTITY: Schema = {
    "type": "object",
    "properties": {"id": {"type": "integer"}, "name": TEXT, "filters": {"type": "array"}},
}


@dataclass(frozen=True)
class Name:
    """Words of a question that name something in the account."""

    start: int
    end: int
    entities: Sequence[Named]


class Stated:
    """The values in a question, whichever story they are for."""

    def __init__(self, text: str, today: date, catalog: Catalog = EMPTY) -> None:
        question = Question(text)
        self.typed, self.today, self.catalog = question.typed, today, catalog
        mentions = [each for each in question.mentions(today, ()) if each.kind != "word"]
        self.names = list(names_in(question.normal, catalog, today)) if catalog.names.entities else []
        # The 618 of a campaign's name is no number, but an id is not a name for being a part of one.
        self.mentions = [each for each in mentions if not any(overlap(each, name) for name in self.names)]

    @classmethod
    def within(cls, text: str, context: Context) -> "Stated":
        def read() -> Stated:
            account = account_in(context)
            return cls(text, context.today, catalog_of(account) if account else EMPTY)

        return once(context.loaded, f"stated:{text}", read)

    def without(self, spans: Sequence[Mention | Name]) -> str:
        letters = list(self.typed)
        for each in spans:
            letters[each.start : each.end] = " " * (each.end - each.start)
        return " ".join("".join(letters).split())

    @property
    def bare(self) -> str:
        return self.without([*self.mentions, *self.names])


def overlap(one: Mention | Name, other: Mention | Name) -> bool:
    return one.start < other.end and other.start < one.end


def names_in(normal: str, catalog: Catalog, today: date) -> Iterator[Name]:
    for token in of_kind(find_mentions(Tokeniser(normal, catalog, today).tokens(), normal, catalog.names), "name"):
        yield Name(token.start, token.end, [*token.value.exact, *([] if token.value.exact else token.value.partly)])


@dataclass
class Filling:
    values: Arguments = field(default_factory=dict)
    # Required ones with no value, and any whose name fits several things.
    missing: list[Slot] = field(default_factory=list)
    # What such a name could mean.
    options: list[str] = field(default_factory=list)
    # A stated value could be for more than one slot, or a slot could have more than one.
    doubtful: bool = False
    # The question without the slots' values.
    rest: str = ""


def fill(slots: Sequence[Slot], question: str, context: Context, triggers: Sequence[str] = ()) -> Filling:
    stated = Stated.within(question, context)
    filling = fill_from(slots, stated)
    take_twins(stated, filling)
    for slot in slots:
        is_open = slot.type == "text" and filling.values.get(slot.name) in (None, slot.default)
        if is_open and (value := in_place_of(slot, triggers, filling.rest)):
            filling.values[slot.name], filling.rest = value, filling.rest.replace(value, " ", 1)
            filling.missing = [each for each in filling.missing if each != slot]
    return filling


def take_twins(stated: Stated, filling: Filling) -> None:
    """Ids that nothing tells apart, as in "compare A1 and A2", go in their order."""
    twins = [slot for slot in filling.missing if slot.type == "id" and slot.pattern]
    if (
        len(twins) < 2
        or len({slot.pattern for slot in twins}) > 1
        or len({slot.title for slot in twins if slot.label}) > 1
    ):
        return
    ids = [each.text for each in stated.mentions if finds(f"^(?:{twins[0].pattern})$", each.text)]
    if len(ids) == len(twins):
        for slot, id in zip(twins, ids, strict=True):
            filling.values[slot.name], filling.rest = id, filling.rest.replace(id, " ", 1)
        filling.missing, filling.doubtful = [each for each in filling.missing if each not in twins], False


def in_place_of(slot: Slot, triggers: Sequence[str], question: str) -> str | None:
    """A word has no shape to know it by, but may stand just where a trigger has the slot."""
    for trigger in triggers:
        before, hole, after = Question(trigger).typed.partition(f"{{{slot.name}}}")
        sides = [
            r"\s*".join(map(re.escape, "".join(HOLE.sub("", each).rstrip(ENDINGS).split()))) for each in (before, after)
        ]
        pattern = rf"(?:{POLITE})*{sides[0]}\s*(\w[\w -]{{0,29}}?)\s*{sides[1]}"
        found = hole and re.fullmatch(pattern, question.rstrip(ENDINGS), re.IGNORECASE)
        if found and not NO_VALUE.search(found[1]) and not misfits(found[1], schemas_of(slot)[slot.name]):
            return found[1]
    return None


def fill_from(slots: Sequence[Slot], stated: Stated) -> Filling:
    filling = Filling()
    taken: list[Mention | Name] = [*take_names(slots, stated, filling), *take_periods(slots, stated, filling)]
    filling.rest = stated.without(taken)
    if plain := [slot for slot in slots if slot.type not in ("period", "entity")]:
        take_arguments(plain, stated.today, filling)
    for slot in slots:
        if slot.name not in filling.values and slot not in filling.missing:
            if slot.default is not None:
                filling.values[slot.name] = default_of(slot, stated.today)
            elif slot.required:
                filling.missing.append(slot)
    return filling


def take_names(slots: Sequence[Slot], stated: Stated, filling: Filling) -> Iterator[Name]:
    left = list(stated.names)
    for slot in (each for each in slots if each.type == "entity"):
        for name in left:
            if fitting := [each for each in name.entities if each.dimension == slot.dimension]:
                if len(fitting) == 1:
                    filling.values[slot.name] = entity_value(fitting[0])
                else:
                    filling.missing.append(slot)
                    filling.options = filling.options or [each.name for each in fitting[:MOST_OPTIONS]]
                left.remove(name)
                yield name
                break


def entity_value(entity: Named) -> JsonValue:
    only: JsonValue = {"dimensions": [entity.dimension.value], "keys": [{entity.dimension.value: entity.id}]}
    return {"id": entity.id, "name": entity.name, "filters": [only]}


def take_periods(slots: Sequence[Slot], stated: Stated, filling: Filling) -> Iterator[Mention]:
    """In their order."""
    periods = [(each, each.period) for each in stated.mentions if each.kind == "period" and each.period]
    for slot, (mention, period) in zip((each for each in slots if each.type == "period"), periods, strict=False):
        filling.values[slot.name] = period.model_dump(mode="json")
        yield mention


def take_arguments(slots: Sequence[Slot], today: date, filling: Filling) -> None:
    parameters = parameters_of(slots)
    filled = arguments.fill(parameters, filling.rest, today)
    filling.values |= filled.arguments
    filling.doubtful = filled.doubtful
    filling.rest = filled.rest


def parameters_of(slots: Sequence[Slot]) -> Schema:
    return {
        "type": "object",
        "properties": {slot.name: schemas_of(slot)[slot.name] for slot in slots},
        "required": [slot.name for slot in slots if slot.required],
    }


def schemas_of(slot: Slot) -> dict[str, Schema]:
    """Of each name that it makes known."""
    if slot.type == "period":
        return {slot.name: PERIOD, f"{slot.name}_before": PERIOD, f"{slot.name}_days": {"type": "integer"}}
    schemas: dict[str, Schema] = {
        "entity": ENTITY,
        "integer": {"type": "integer"},
        "number": {"type": "number"},
        "choice": {**TEXT, "enum": slot.choices},
        "day": {**TEXT, "format": "date"},
        "text": {**TEXT, "examples": slot.choices},
    }
    # A title that says "id" is what lets a code fill it unintroduced.
    titles = [*versions_of(slot.label), *(["id"] if slot.type == "id" else [])]
    pattern = {"pattern": f"^(?:{slot.pattern})$"} if slot.pattern and slot.type in ("id", "text") else {}
    return {slot.name: {**schemas.get(slot.type, TEXT), **pattern, "title": "/".join(filter(None, titles))}}


def default_of(slot: Slot, today: date) -> JsonValue:
    if slot.type not in ("period", "day"):
        return slot.default
    period = next((each.period for each in Question(as_text(slot.default)).mentions(today, ()) if each.period), None)
    if not period:
        return None
    return period.model_dump(mode="json") if slot.type == "period" else period.end.isoformat()


def known_from(slots: Sequence[Slot], values: Arguments, context: Context) -> dict[str, JsonValue]:
    known: dict[str, JsonValue] = {"today": context.today.isoformat()}
    for slot in slots:
        known[slot.name] = value = values.get(slot.name)
        if slot.type == "entity" and not value:
            known[slot.name] = {"id": None, "name": _("the whole account"), "filters": []}
        elif slot.type == "period":
            period = Period.model_validate(value) if value else None
            known[f"{slot.name}_before"] = period.previous().model_dump(mode="json") if period else None
            known[f"{slot.name}_days"] = period.days if period else None
    return known


def from_answer(slot: Slot, text: str, context: Context) -> JsonValue:
    """Asked for one slot, the asker may give a word that has no shape to know it by."""
    text = text.strip(' 。.“”"「」')
    if slot.type == "entity":
        named = Stated.within(text, context).catalog.names.whole.get(squeeze(normalise(text)), [])
        return next((entity_value(each) for each in named if each.dimension == slot.dimension), None)
    is_shapeless = slot.type == "text" or (slot.type == "id" and slot.pattern)
    return text if is_shapeless and not misfits(text, schemas_of(slot)[slot.name]) else None


def faults_of(slot: Slot) -> Iterator[str]:
    try:
        re.compile(f"^(?:{slot.pattern})$")
    except (re.error, OverflowError) as error:
        yield _("The pattern is no regular expression: %(cause)s") % {"cause": error}
        return
    if RUNAWAY.search(slot.pattern):
        yield _("The pattern repeats a group that itself repeats or branches, which could take very long.")
    elif slot.type == "choice" and not slot.choices:
        yield _("List the choices.")
    elif slot.type == "entity" and slot.dimension not in ENTITY_DIMENSIONS:
        yield _("An entity is one of: %(names)s.") % {"names": commas(sorted(ENTITY_DIMENSIONS))}
    elif slot.default is not None and not is_usable(slot):
        yield _("The default does not fit the slot.")


def is_usable(slot: Slot) -> bool:
    value = default_of(slot, ANY_DAY)
    return slot.type != "entity" and value is not None and not misfits(value, schemas_of(slot)[slot.name])
