"""The tree that holds the editor's fields."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from apps.stories.console.controls import Choices, Control, Sources, Value
from apps.stories.console.drafts import Path, place


@dataclass
class Row:
    path: Path
    title: str = ""
    kind: str = ""
    controls: list[Control] = field(default_factory=list)
    arguments: list[Value] = field(default_factory=list)
    lists: list["Rows"] = field(default_factory=list)
    # What its texts may hold as placeholders.
    insertable: Sources = ()
    note: str = ""
    errors: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return place(self.path)


@dataclass
class Rows:
    path: Path
    title: str
    rows: list[Row]
    # The kinds of row that can be added.
    kinds: Choices
    errors: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return place(self.path)


Piece = Control | Row | Rows


def within(piece: Piece) -> Iterator[Piece]:
    yield piece
    inner: list[Piece] = []
    match piece:
        case Rows():
            inner += piece.rows
        case Row():
            inner += [*piece.controls, *piece.arguments, *piece.lists]
        case Value():
            inner += piece.parts
    for each in inner:
        yield from within(each)
