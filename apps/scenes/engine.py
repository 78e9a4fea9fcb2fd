"""Runs a version's transforms on an input. Previews, the gate, the patrol and live renders all come here."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice
from time import perf_counter

from django.utils import translation
from pydantic import JsonValue

from apps import sandbox
from apps.cards.blocks import Block, Text
from apps.scenes.failures import Cause, Failure, classified, emptiness
from apps.scenes.judging import differences, fullness, lacking
from apps.scenes.kinds import Misfit, localise
from apps.scenes.program import FUNCTION, Program
from apps.tools.checking import CAUSES_SHOWN

LIMITS = sandbox.Limits(seconds=0.5, memory_bytes=64 * 2**20, result_bytes=256 * 2**10, printed=4000)


@dataclass(frozen=True)
class Result:
    transform: str
    # What the transform returned, even if that is the failure.
    card: JsonValue = None
    # For chat to draw. There are none after a failure, or with a schema of its own.
    blocks: list[Block] = field(default_factory=list)
    failure: Failure | None = None
    # The required fields that a valid card leaves empty.
    missing: list[str] = field(default_factory=list)
    ms: float = 0
    printed: str = ""
    # Of the transforms that lost.
    others: list["Result"] = field(default_factory=list)

    @property
    def flaw(self) -> Failure | None:
        """Its failure, or else that it leaves required fields empty."""
        return self.failure or (Failure(Cause.MISSING_KEY, emptiness(self.missing)) if self.missing else None)


def run(program: Program, data: JsonValue, expected: JsonValue = None) -> Result:
    """The best valid result, or else the first transform's failure. It raises only `Busy`, which is no one's fault.

    With `expected`, the winner must be that card. It has no say in who wins, as it has none in production.
    """
    began = perf_counter()
    results = _side_by_side(program, data)
    best = min(results, key=_rank) if len(results) > 1 else results[0]
    others = [each for each in results if each is not best]
    best = replace(best, others=others, ms=_since(began))
    if expected is None or best.failure:
        return best
    wrong = " ".join(islice(differences(best.card, expected), CAUSES_SHOWN))
    return replace(best, failure=Failure(Cause.WRONG_VALUE, wrong)) if wrong else best


def check(program: Program) -> dict[str, Failure]:
    """What is wrong before any input, by transform: the syntax, an import, or the function's absence."""
    faults = {name: sandbox.check(code, FUNCTION) for name, code in program.transforms.items()}
    return {name: classified(fault) for name, fault in faults.items() if fault}


def _rank(result: Result) -> tuple[bool, int, int]:
    return (True, 0, 0) if result.failure else (False, len(result.missing), -fullness(result.card))


def _side_by_side(program: Program, data: JsonValue) -> list[Result]:
    first, *rest = program.transforms
    if not rest:
        return [_one(program, first, data)]
    language = translation.get_language()

    def in_thread(name: str) -> Result:
        with translation.override(language):
            return _one(program, name, data)

    with ThreadPoolExecutor(len(rest)) as threads:
        later = threads.map(in_thread, rest)
        return [_one(program, first, data), *later]


def _one(program: Program, name: str, data: JsonValue) -> Result:
    began = perf_counter()
    outcome = sandbox.run(program.transforms[name], FUNCTION, [data], limits=LIMITS)
    result = Result(name, outcome.value, ms=_since(began), printed=outcome.printed)
    if outcome.fault:
        return replace(result, failure=classified(outcome.fault))
    try:
        blocks = program.sort.fitted(outcome.value, program.own_schema)
    except Misfit as misfit:
        return replace(result, failure=Failure(Cause.SCHEMA, str(misfit)))
    # A card of words alone says that there is nothing to show, so it lacks nothing.
    is_notice = blocks and all(isinstance(block, Text) for block in blocks)
    missing = [] if is_notice else lacking(result.card, blocks, program.required)
    for block in blocks:
        localise(block)
    return replace(result, blocks=blocks, missing=missing)


def _since(began: float) -> float:
    return round((perf_counter() - began) * 1000, 2)
