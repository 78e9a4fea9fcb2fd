"""A trace's steps as the detail page lays them out."""

import json
from dataclasses import dataclass

from pydantic import JsonValue

from apps.traces.models import Step, Trace

LINE_LENGTH = 80
SHOWN_UNFOLDED = 600


@dataclass(frozen=True)
class Listed:
    """A step's input or output as text."""

    text: str

    @property
    def folded(self) -> bool:
        return len(self.text) > SHOWN_UNFOLDED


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


def waterfall(trace: Trace) -> list[Bar]:
    scale = 100 / trace.duration_ms if trace.duration_ms else 0
    depths: dict[int | None, int] = {None: -1}
    bars = []
    for step in trace.steps.all():
        depths[step.number] = depths[step.parent] + 1
        bars.append(
            Bar(
                step,
                depth=depths[step.number],
                start=round(step.started_ms * scale, 2),
                length=round(step.duration_ms * scale, 2),
                duration=duration(step.duration_ms),
                input=Listed(readable(step.input)),
                output=Listed(readable(step.output)),
            )
        )
    return bars


def duration(milliseconds: float) -> str:
    return f"{milliseconds:.1f} ms" if milliseconds < 1000 else f"{milliseconds / 1000:,.2f} s"


def readable(value: JsonValue, indent: str = "") -> str:
    """JSON in which whatever is short, and each row of a table, keeps to one line."""
    line = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if isinstance(value, dict) and len(line) > LINE_LENGTH:
        items = [f"{inner}{readable(key)}: {readable(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and len(line) > LINE_LENGTH:
        items = [inner + (json.dumps(x, ensure_ascii=False) if is_row(x) else readable(x, inner)) for x in value]
    else:
        return line
    return "\n".join([line[0], ",\n".join(items), indent + line[-1]])


def is_row(value: JsonValue) -> bool:
    return isinstance(value, dict) and not any(isinstance(item, dict | list) for item in value.values())
