from dataclasses import dataclass

from pydantic import JsonValue

from apps.cards.blocks import Sourced


@dataclass(frozen=True)
class Origin:
    """Where values come from: a step of a trace, or with neither the question and what the workflow knows."""

    label: str
    step: int | None = None
    # Blank for this turn's.
    trace_id: str = ""


@dataclass(frozen=True)
class Checked:
    # Their places count from the start of the text that was checked.
    figures: list[Sourced]
    unsourced: list[str]


class Sources:
    def add(self, origin: Origin, value: JsonValue) -> None:
        """Its figures may be quoted."""

    def show(self, origin: Origin, value: JsonValue) -> None:
        """The model has seen this, so its figures may be quoted, and be operands too. It may be called again."""

    def check(self, text: str) -> Checked:
        return Checked([], [])
