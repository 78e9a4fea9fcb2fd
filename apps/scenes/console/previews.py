"""Results as the pages show them."""

from dataclasses import dataclass

from django.utils.translation import get_language
from pydantic import JsonValue

from apps.cards.blocks import Card
from apps.scenes import engine
from apps.scenes.program import Program
from apps.traces.values import duration, readable


@dataclass(frozen=True)
class Preview:
    result: engine.Result

    @classmethod
    def of(cls, program: Program, data: JsonValue, expected: JsonValue = None) -> "Preview":
        return cls(engine.run(program, data, expected))

    @property
    def card(self) -> Card | None:
        """For chat's own templates."""
        return Card(language=get_language(), blocks=self.result.blocks) if self.result.blocks else None

    @property
    def json(self) -> str:
        return "" if self.result.card is None else readable(self.result.card)

    @property
    def duration(self) -> str:
        return duration(self.result.ms)

    @property
    def runs(self) -> list[engine.Result]:
        return [self.result, *self.result.others]
