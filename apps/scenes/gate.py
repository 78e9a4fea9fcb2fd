"""The first line of defence: what a version must get through before an operator may release it. It needs no model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import median
from time import monotonic
from typing import Literal
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, JsonValue

from apps.core.punctuation import colon
from apps.releases.actions import Gate
from apps.releases.comparison import Line, compare
from apps.releases.models import Version
from apps.scenes import engine
from apps.scenes.failures import Cause, Failure, emptiness
from apps.scenes.models import Recorded, Scene
from apps.scenes.program import Program

SECONDS, LAST_SECONDS = 10, 1
# Of the recorded inputs that never failed.
SAMPLE = 50
REASONS = 3
# A version is marked as slower past both of these. A millisecond or two is noise.
SLOWER_TIMES, SLOWER_MS = 2, 5


class Side(BaseModel):
    card: JsonValue
    error: str
    missing: list[str] = Field(description="The required fields that the card leaves empty.")
    ms: float

    @classmethod
    def of(cls, result: engine.Result) -> "Side":
        return cls(card=result.card, error=str(result.failure or ""), missing=result.missing, ms=result.ms)

    @property
    def shown(self) -> dict[str, JsonValue]:
        return {"error": self.error} if self.error and self.card is None else {"card": self.card}


Source = Literal["example", "failed", "recorded", "empty"]


class Trial(BaseModel):
    source: Source = Field(description="`failed` is a recorded input on which some version has failed.")
    id: UUID | None
    input: JsonValue
    new: Side
    old: Side | None = Field(None, description="The stable version's, if there is one and there was time.")
    diff: list[list[Line]] = []
    fault: str = Field("", description="Why this input closes the gate.")


class Report(BaseModel):
    version: int
    stable: int | None
    passed: bool
    reasons: list[str]
    static: dict[str, str] = Field(description="What is wrong before any input, by transform.")
    trials: list[Trial]
    skipped: int = Field(description="Inputs not tried, because time ran out or the verdict was already certain.")
    changed: int
    old_ms: float | None = Field(description="The median, on the inputs that both versions ran.")
    new_ms: float | None
    is_slower: bool


@dataclass(frozen=True)
class Case:
    source: Source
    id: UUID | None
    input: JsonValue
    expected: JsonValue = None


def gate_of(scene: Scene) -> Gate:
    return lambda version: examine(scene, version).reasons


def examine(scene: Scene, version: Version) -> Report:
    deadline = monotonic() + SECONDS
    program, cases = Program.model_validate(version.content), cases_of(scene)
    stable = scene.release.stable if scene.release.stable != version else None
    static = {name: str(failure) for name, failure in engine.check(program).items()}
    # The new version goes first, so that a slow old one cannot use up the time that its cure needs.
    trials = [] if static else list(tried(program, cases, deadline))
    if stable:
        set_beside(Program.model_validate(stable.content), trials, deadline)

    reasons = [colon(name, fault) for name, fault in static.items()]
    reasons += reasons_in(trials)
    if not reasons and any(case.source != "recorded" for case in cases[len(trials) :]):
        message = _("It did not get through the examples and the failed inputs in %(seconds)d seconds.")
        reasons.append(message % {"seconds": SECONDS})
    timed = [trial for trial in trials if trial.old] or trials
    old_ms = median([trial.old.ms for trial in timed if trial.old] or [0]) or None
    new_ms = median([trial.new.ms for trial in timed] or [0]) or None
    return Report(
        version=version.number,
        stable=stable.number if stable else None,
        passed=not reasons,
        reasons=reasons[:REASONS],
        static=static,
        trials=trials,
        skipped=len(cases) - len(trials),
        changed=sum(bool(trial.diff) for trial in trials),
        old_ms=old_ms,
        new_ms=new_ms,
        is_slower=bool(old_ms and new_ms and new_ms > max(old_ms * SLOWER_TIMES, old_ms + SLOWER_MS)),
    )


def last_objections(scene: Scene, version: Version) -> list[str]:
    """For a canary about to serve everybody: the inputs that tripped it and not the stable version are tried again.

    A live render may be waiting for the answer, so the rest of the gate is not repeated.
    """
    tripped = Recorded.objects.filter(scene=scene, failed_version=version.number).order_by("-seen_at")
    cases = [Case("failed", each.id, each.input) for each in tripped]
    return reasons_in(tried(Program.model_validate(version.content), cases, monotonic() + LAST_SECONDS))[:REASONS]


def reasons_in(trials: Iterable[Trial]) -> list[str]:
    """A fault is given once, with the first sort of input that showed it."""
    sources: dict[str, Source] = {}
    for trial in trials:
        sources.setdefault(trial.fault, trial.source)
    return [colon(label_of(source), fault) for fault, source in sources.items() if fault]


def cases_of(scene: Scene) -> list[Case]:
    """Those that must be tried come first. With none at all, an empty input still finds an endless loop."""
    recorded = Recorded.objects.filter(scene=scene).order_by("-seen_at")
    sound = recorded.filter(cause="")
    one_a_shape = sound.order_by("shape", "-seen_at").distinct("shape")
    sample = list(dict.fromkeys([*one_a_shape[:SAMPLE], *sound[:SAMPLE]]))[:SAMPLE]
    return [
        *(Case("example", each.id, each.input, each.expected) for each in scene.examples.all()),
        *(Case("failed", each.id, each.input) for each in recorded.exclude(cause="")),
        *(Case("recorded", each.id, each.input) for each in sample),
    ] or [Case("empty", None, {})]


def tried(program: Program, cases: list[Case], deadline: float) -> Iterator[Trial]:
    for case in cases:
        if monotonic() > deadline:
            return
        result = engine.run(program, case.input, case.expected)
        limit = limit_in(result)
        failure = limit or result.failure
        if case.source == "empty" and failure and failure.cause not in (Cause.LIMIT, Cause.CODE):
            failure = None
        fault = str(failure or "") or ("" if case.source == "empty" else emptiness(result.missing))
        yield Trial(source=case.source, id=case.id, input=case.input, new=Side.of(result), fault=fault)
        if limit:
            return


def limit_in(result: engine.Result) -> Failure | None:
    """Even of a transform that lost, since every render would wait for it."""
    failures = (each.failure for each in (result, *result.others))
    return next((each for each in failures if each and each.cause == Cause.LIMIT), None)


def set_beside(stable: Program, trials: list[Trial], deadline: float) -> None:
    for trial in trials:
        if monotonic() > deadline:
            return
        trial.old = old = Side.of(engine.run(stable, trial.input))
        trial.diff = compare(old.shown, trial.new.shown)
        # A live input that lacks a field for both versions is no reason to prefer the old one.
        if trial.source != "example" and trial.fault == emptiness(trial.new.missing):
            trial.fault = emptiness([field for field in trial.new.missing if field not in old.missing])


def label_of(source: Source) -> str:
    labels = {
        "example": _("An example"),
        "failed": _("An input that failed before"),
        "recorded": _("A recorded input"),
        "empty": _("An empty input"),
    }
    return labels[source]
