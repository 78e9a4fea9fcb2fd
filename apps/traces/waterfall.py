"""A trace's steps as the detail page lays them out."""

from collections.abc import Iterable
from dataclasses import dataclass

from apps.traces.models import Step, Trace
from apps.traces.transcript import Transcript, transcript_of
from apps.traces.values import Listed, duration, readable


@dataclass(frozen=True)
class Bar:
    step: Step
    depth: int
    # As percentages of the whole turn.
    start: float
    length: float
    duration: str
    input: Listed
    output: Listed
    transcript: Transcript | None


def waterfall(trace: Trace, steps: Iterable[Step]) -> list[Bar]:
    scale = 100 / trace.duration_ms if trace.duration_ms else 0
    paths: dict[int | None, tuple[int, ...]] = {None: ()}
    bars = []
    for step in steps:
        paths[step.number] = (*paths[step.parent], step.number)
        bars.append(
            Bar(
                step,
                depth=len(paths[step.number]) - 1,
                start=round(step.started_ms * scale, 2),
                length=round(step.duration_ms * scale, 2),
                duration=duration(step.duration_ms),
                input=Listed(readable(step.input)),
                output=Listed(readable(step.output)),
                transcript=transcript_of(step),
            )
        )
    # Steps that ran side by side are numbered as they began, and shown each under its parent.
    return sorted(bars, key=lambda bar: paths[bar.step.number])
