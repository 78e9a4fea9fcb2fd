from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial
from typing import IO

from apps.core.tables.archives import ZIP_MARKS, Packed, starts_with, unpacked
from apps.core.tables.delimited import delimited_table
from apps.core.tables.table import Table
from apps.core.tables.workbooks import workbook_tables

XLS_MARK = b"\xd0\xcf\x11\xe0"
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls")


def read_tables(name: str, file: IO[bytes]) -> Generator[Table, None, None]:
    """Each sheet of a workbook and each file of a ZIP. Another kind of file in a ZIP is a table with no rows."""
    with unpacked(name, file) as members:
        total, done = sum(member.size for member in members) or 1, 0
        for member in members:
            if member.file is file or member.name.lower().endswith(SUFFIXES):
                for table in tables_in(member):
                    yield replace(table, progress=partial(overall, table, done / total, member.size / total))
            else:
                yield Table(member.name, iter([]), progress=partial(float, done / total))
            done += member.size


def tables_in(member: Packed) -> Iterator[Table]:
    # The content decides: platforms name tab-separated text .xls, and users rename workbooks to .csv.
    if starts_with(member.file, (*ZIP_MARKS, XLS_MARK)):
        yield from workbook_tables(member.name, member.file)
    else:
        yield delimited_table(member.name, member.file)


def overall(table: Table, before: float, share: float) -> float:
    return min(1.0, before + share * table.progress())
