"""The sheets of an XLSX or XLS file.

calamine lays a sheet out as a full grid, and aborts its process when that does not fit in memory: one stray value in a
far corner is enough. So it runs in a child, `workbook_child.py`, whose death is only an error here.
"""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.tables.table import INSIDE, Cell, Table
from apps.core.text import storable

CHILD = Path(__file__).with_name("workbook_child.py")


def workbook_tables(name: str, file: IO[bytes]) -> Iterator[Table]:
    command = [sys.executable, "-P", str(CHILD)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdin
        assert child.stdout
        try:
            with child.stdin:
                child.stdin.write(file.read())
            yield from Sheets(name, child.stdout).tables()
        finally:
            child.kill()


class Sheets:
    """The child's output: the names of the sheets, then for each its batches of rows and an empty batch."""

    def __init__(self, name: str, pipe: IO[bytes]) -> None:
        self.name = name
        self.pipe = pipe
        self.done = 0.0

    def tables(self) -> Iterator[Table]:
        titles = self.receive()
        if titles is None:
            raise Problem(_("%(name)s is protected by a password. Save it without one.") % {"name": self.name})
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
            return pickle.load(self.pipe)
        except (EOFError, pickle.UnpicklingError) as error:
            raise Problem(
                _("%(name)s cannot be read as a workbook. It is damaged, or has values far outside its table.")
                % {"name": self.name}
            ) from error
