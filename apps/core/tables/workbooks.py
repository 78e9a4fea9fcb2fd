"""The sheets of an XLSX or XLS file.

calamine lays a sheet out as a full grid, and aborts its process when that does not fit in memory: one stray value in a
far corner is enough. So it runs in a child, `workbook_child.py`.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, Any

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.tables.archives import locked
from apps.core.tables.child import Child, Died
from apps.core.tables.table import INSIDE, Cell, Table
from apps.core.text import storable

CHILD = Path(__file__).with_name("workbook_child.py")


def workbook_tables(
    name: str, file: IO[bytes], *, seconds: float = 0, formatted: bool = False
) -> Generator[Table, None, None]:
    """`formatted` gives percentages and zero-padded numbers as the text that an XLSX shows."""
    with closing(Child(CHILD)) as child:
        child.ask((file.read(), formatted), seconds)
        yield from Sheets(name, child).tables()


def too_slow(name: str) -> Problem:
    return Problem(_("%(name)s took too long to read. Split it into smaller files.") % {"name": name})


class Sheets:
    """The child's output: the names of the sheets, then for each its batches of rows and an empty batch."""

    def __init__(self, name: str, child: Child) -> None:
        self.name = name
        self.child = child
        self.done = 0.0

    def tables(self) -> Iterator[Table]:
        titles = self.receive()
        if titles is None:
            raise locked(self.name)
        for title in titles:
            rows = self.rows()
            name = self.name if len(titles) == 1 else self.name + INSIDE + storable(title)
            yield Table(name, rows, progress=lambda: self.done)
            for _unread in rows:
                pass

    def rows(self) -> Iterator[list[Cell]]:
        while True:
            self.done, batch = self.receive()
            if not batch:
                return
            yield from batch

    def receive(self) -> Any:
        try:
            return self.child.receive()
        except Died as error:
            if error.out_of_time:
                raise too_slow(self.name) from error
            raise Problem(
                _("%(name)s cannot be read as a workbook. It is damaged, or has values far outside its table.")
                % {"name": self.name}
            ) from error
