"""How long a line may be, and how each platform counts."""

from functools import cache
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel, Field, TypeAdapter

from apps.core.text import width

Kind = Literal["title", "point"]
KINDS: tuple[Kind, ...] = ("title", "point")
LONGEST = 500


class Limit(BaseModel):
    most: int = Field(ge=1, le=LONGEST)
    least: int = 1
    unit: Literal["characters", "width", "words"] = "characters"
    confirmed: bool = False

    def size(self, text: str) -> int:
        return width(text) if self.unit == "width" else len(text.split() if self.unit == "words" else text)

    def admits(self, text: str) -> bool:
        return self.least <= self.size(text) <= self.most


class Placement(BaseModel):
    key: str
    name: str
    # A pattern of the ways to name it.
    said: str = Field("", exclude=True)
    title: Limit
    point: Limit

    def limit(self, kind: Kind) -> Limit:
        return self.title if kind == "title" else self.point


ANYWHERE = Placement(key="", name="", title=Limit(most=60, unit="width"), point=Limit(most=120, unit="width"))


@cache
def placements() -> dict[str, Placement]:
    data = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {each.key: each for each in TypeAdapter(list[Placement]).validate_python(data)}
