"""The operator's overview. Apps add their parts in `AppConfig.ready`; the functions run in the viewer's scope."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Tile:
    """One figure, linked to the list behind it."""

    label: StrOrPromise
    value: Callable[[], object]
    url_name: str
    order: int = 50


@dataclass(frozen=True)
class Step:
    """Something to do first. The steps show until all are done."""

    text: StrOrPromise
    done: Callable[[], bool]
    url_name: str
    order: int = 50


@dataclass(frozen=True)
class Panel:
    """A template, which reads what `data` returned as `data`."""

    template: str
    data: Callable[[], Mapping[str, object]]
    order: int = 50


@dataclass(frozen=True)
class Head:
    """Like a panel, but above the others, as wide as the page, and given the query string."""

    template: str
    data: Callable[[Mapping[str, object]], Mapping[str, object]]
    order: int = 50


Part = TypeVar("Part", Tile, Step, Panel, Head)
PARTS: list[Tile | Step | Panel | Head] = []


def add(*new: Tile | Step | Panel | Head) -> None:
    PARTS.extend(new)


def parts(kind: type[Part]) -> list[Part]:
    return sorted((part for part in PARTS if isinstance(part, kind)), key=lambda part: part.order)


def gather(query: Mapping[str, object]) -> dict[str, object]:
    steps = [(step, step.done()) for step in parts(Step)]
    return {
        "heads": [(head.template, head.data(query)) for head in parts(Head)],
        "tiles": [(tile, tile.value()) for tile in parts(Tile)],
        "steps": [] if all(done for _, done in steps) else steps,
        "panels": [(panel.template, panel.data()) for panel in parts(Panel)],
    }
