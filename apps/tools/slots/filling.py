"""Which mention is for which slot: the one that its name introduces, or else the only one that fits."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from apps.core.text import width
from apps.phrases.spelling import squeeze
from apps.tools.checking import Schema
from apps.tools.inputs import properties_of, value_from
from apps.tools.slots.mentions import Mention, Question
from apps.tools.slots.slot import FIRST_DAY, LAST_DAY, Slot
from apps.tools.tool import Arguments

# A required text of one of these names is for the whole question.
WHOLE_QUESTION = ("query", "question", "q")
MOST_MENTIONS = 60
MOST_TALK = 6  # Latin letters, as in "it is" or 就是
ASSIGNED = r"\s?[:=是为]\s?(?!.*(?:什么|多少|哪|啥|几|吗))([^,;。?!、\"「]+?)(?=$|[,;。?!]|\.$| \S+[:=])"


@dataclass(frozen=True)
class Filled:
    arguments: Arguments
    # The names of required parameters that have no value.
    missing: Sequence[str] = ()
    # A stated value could be for more than one parameter, or a parameter could have more than one.
    doubtful: bool = False
    # Stated values that the tool has no use for.
    unused: Sequence[str] = ()
    # A required value was found in it, which says something of what it is for.
    stated: bool = False
    # The question without the values that were taken.
    rest: str = ""

    @property
    def complete(self) -> bool:
        return not (self.missing or self.doubtful)


def fill(parameters: Schema, question: str, today: date) -> Filled:
    slots = slots_of(parameters)
    filling = Filling(Question(question), slots, today)
    filling.by_assignment()
    filling.by_name()
    filling.by_period()
    for among in ([slot for slot in slots if slot.required], slots):
        filling.by_fit(among)
    stated = any(slot.required and slot.name in filling.arguments for slot in slots)
    for slot in filling.open(slots):
        if slot.required and slot.name in WHOLE_QUESTION and slot.widget == "text" and not slot.is_list:
            filling.arguments[slot.name], filling.left = question.strip(), []
        elif slot.required and "default" in slot.schema:
            filling.arguments[slot.name] = slot.schema["default"]
    return Filled(
        {slot.name: filling.arguments[slot.name] for slot in slots if slot.name in filling.arguments},
        [name for name in parameters.get("required", ()) if name not in filling.arguments],
        any(map(filling.is_wanted, filling.left)),
        [each.text for each in filling.left if each.kind in ("period", "code")],
        stated,
        " ".join("".join(filling.rest).split()),
    )


def only_values(parameters: Schema, text: str, today: date) -> bool:
    """Whether it is no question of its own, but values and perhaps their names: "A1001", "订单号是A1001"."""
    question, slots = Question(text), slots_of(parameters)
    rest = list(question.normal)
    for mention in Filling(question, slots, today).left:
        rest[mention.start : mention.end] = " " * (mention.end - mention.start)
    words = "".join(rest)
    for slot in slots:
        words = re.sub(slot.cue + (f"(?:{ASSIGNED})?" if slot.is_free else ""), " ", words)
    return width(squeeze(words)) <= MOST_TALK


def slots_of(parameters: Schema) -> list[Slot]:
    return [
        Slot(name, each, name in parameters.get("required", ())) for name, each in properties_of(parameters).items()
    ]


class Filling:
    def __init__(self, question: Question, slots: list[Slot], today: date) -> None:
        self.question, self.slots = question, slots
        found = question.mentions(today, (term for slot in slots for term in slot.terms))
        self.left = [each for each in found if each.kind != "word" or self.fits(each, slots)][:MOST_MENTIONS]
        self.arguments: Arguments = {}
        self.rest = list(question.typed)

    def strike(self, start: int, end: int) -> None:
        self.rest[start:end] = " " * (end - start)

    def open(self, slots: list[Slot]) -> list[Slot]:
        return [slot for slot in slots if slot.name not in self.arguments]

    def fits(self, mention: Mention, slots: list[Slot]) -> list[Slot]:
        return [slot for slot in slots if slot.value_of(mention) is not None]

    def take(self, slot: Slot, mentions: list[Mention]) -> None:
        values = [slot.value_of(each, introduced=True) for each in mentions]
        self.arguments[slot.name] = values if slot.is_list else values[0]
        self.left = [each for each in self.left if each not in mentions]
        for each in mentions:
            self.strike(each.start, each.end)

    def by_assignment(self) -> None:
        """After "city: " or "城市是" any words are a value, up to the end of the clause."""
        for slot in self.slots:
            if not (slot.is_free and (found := re.search(slot.cue + ASSIGNED, self.question.normal))):
                continue
            start, end = found.span(1)
            with suppress(ValueError):
                self.arguments[slot.name] = value_from(self.question.typed[start:end].strip(), slot.schema)
                self.left = [each for each in self.left if each.end <= start or each.start >= end]
                self.strike(start, end)

    def by_name(self) -> None:
        for mention in list(self.left):
            able = [slot for slot in self.open(self.slots) if slot.value_of(mention, introduced=True) is not None]
            cues = {slot: slot.introduces(self.question.normal, mention) for slot in able if not slot.is_list}
            named = [slot for slot, length in cues.items() if length and length == max(cues.values())]
            if len(named) == 1:
                self.take(named[0], [mention])

    def by_period(self) -> None:
        """One period gives both a first and a last day."""
        days = [slot for slot in self.open(self.slots) if slot.is_day]
        firsts, lasts = ([slot for slot in days if slot.is_named(end)] for end in (FIRST_DAY, LAST_DAY))
        said = [each for each in self.left if each.kind == "period" and each.period]
        if len(firsts) == len(lasts) == 1 and firsts != lasts and len(said) == 1:
            self.take(firsts[0], said)
            self.take(lasts[0], said)

    def by_fit(self, among: list[Slot]) -> None:
        for slot in self.open(among):
            mentions = [each for each in self.left if slot.value_of(each) is not None]
            alone = all(self.fits(each, self.open(among)) == [slot] for each in mentions)
            if mentions and alone and (slot.is_list or len({each.text for each in mentions}) == 1):
                self.take(slot, mentions)

    def is_wanted(self, mention: Mention) -> bool:
        """It is of a kind that some slot takes, even if out of its range, so leaving it out could change the answer."""
        if mention.kind == "period":
            return any(slot.is_day for slot in self.slots) or bool(self.fits(mention, self.slots))
        counts = mention.kind == "number" and any(slot.widget in ("integer", "number") for slot in self.slots)
        return counts or bool(self.fits(mention, self.slots))
