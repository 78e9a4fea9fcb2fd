"""What is wrong with a released version on one input, even when it does not crash."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.punctuation import commas
from apps.scenes import engine
from apps.scenes.failures import Cause, Failure
from apps.scenes.judging import is_value
from apps.scenes.patrol import drift
from apps.scenes.program import Program

NAMED = 10


@dataclass(frozen=True)
class Symptom:
    input: JsonValue
    failure: Failure
    lost: list[str]
    gained: list[str]


def symptom_of(program: Program, data: JsonValue, known: list[JsonValue]) -> Symptom | None:
    """`known` are the inputs that the version was written for."""
    result, shape, usual = engine.run(program, data), drift.shape_of(data), list(map(drift.shape_of, known))
    lost = drift.lost(usual, shape)
    failure = result.flaw
    if not failure and lost:
        witness = max(zip(known, usual, strict=True), key=lambda each: sum(path in each[1] for path in lost))[0]
        if has_gone_blank(program, result.card, witness, lost):
            message = _("The card has gone blank where it showed %(fields)s.")
            failure = Failure(Cause.MISSING_KEY, message % {"fields": commas(drift.named(lost[:NAMED]))})
    if not failure:
        return None
    return Symptom(data, failure, drift.named(lost[:NAMED]), drift.named(drift.gained(usual, shape)[:NAMED]))


def has_gone_blank(program: Program, card: JsonValue, witness: JsonValue, lost: list[drift.Path]) -> bool:
    """Taking the lost fields out of a known input shows where the card needs them, and what it puts there instead.

    So a default such as 0 or "unknown" is noticed too, and the loss of a field that is never shown is not.
    """
    whole, bare = (engine.run(program, each) for each in (witness, drift.without(witness, lost)))
    before, default, now = (dict(drift.leaves(each)) for each in (whole.card, bare.card, card))
    # Only the first of a column's cells, since the two inputs need not have as many rows.
    first: dict[drift.Path, drift.Path] = {}
    for place, value in before.items():
        if is_value(value) and default.get(place) != value:
            first.setdefault(tuple(map(drift.step_of, place)), place)
    if bare.failure:
        return any(place in now and not is_value(now[place]) for place in first.values())
    return any(now.get(place) in (default.get(place), "") for place in first.values())
