"""Which column of a sheet holds what: by its header, or else by what is in it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.punctuation import commas
from apps.tools.samples.sheets.words import HEADERS, KINDS, Holds, Kind, meaning_of

Columns = dict[int, Holds | Kind]

ROWS_JUDGED = 200


class Row(NamedTuple):
    number: int
    # Only those that are filled, by column.
    cells: dict[int, str]


@dataclass
class Section:
    """A header, and the rows down to the next one. The rows above the first header are a section without one."""

    header: Row | None = None
    columns: Columns = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    def holding(self, what: Holds | Kind) -> list[int]:
        return [column for column, holds in self.columns.items() if holds is what]

    def cell(self, row: Row, what: Holds) -> str:
        return next((row.cells.get(column, "") for column in self.holding(what)), "")

    @property
    def kinds(self) -> set[Kind]:
        """Those that have a column of their own."""
        return {holds for holds in self.columns.values() if isinstance(holds, Kind)}


def sections_in(rows: Iterable[Row]) -> list[Section]:
    sections = [Section()]
    for row in rows:
        if columns := header_in(row, sections[-1]):
            sections.append(Section(row, columns))
        else:
            sections[-1].rows.append(row)
    return sections


def header_in(row: Row, above: Section) -> Columns:
    """Nothing unless the row is a header. A word such as “positive” is just as likely to be a row's kind."""
    named = {column: holds for column, cell in row.cells.items() if (holds := meaning_of(cell, HEADERS))}
    if above.header and row.cells == above.header.cells:
        return named
    found, is_whole = set(named.values()), len(named) == len(row.cells)
    kinds = {each for each in found if isinstance(each, Kind)}
    if above.holding(Holds.KIND):
        return named if is_whole and (found >= {Holds.TEXT, Holds.KIND} or len(kinds) > 1) else {}
    if above.header and above.rows:
        return named if is_whole and (kinds or (Holds.TEXT in found and len(found) > 1)) else {}
    return named if Holds.TEXT in found or (kinds and (is_whole or len(found) > 1)) else {}


def complete(section: Section, is_tool: Callable[[str], bool]) -> None:
    """Name the columns that no header names. A `Problem` says why the questions cannot be told from the rest."""
    rows = section.rows[:ROWS_JUDGED]
    tests: dict[Holds, Callable[[str], object]] = {
        Holds.KIND: lambda cell: meaning_of(cell, KINDS),
        Holds.TOOL: is_tool,
        Holds.NUMBER: str.isdecimal,
    }
    filled = Counter(column for row in rows for column in row.cells)
    is_bare_list = len(filled) == 1
    for column in () if is_bare_list else sorted(filled.keys() - section.columns.keys()):
        cells = [row.cells[column] for row in rows if column in row.cells]
        for holds, fits in tests.items():
            if not section.holding(holds) and 2 * sum(bool(fits(cell)) for cell in cells) >= len(cells):
                section.columns[column] = holds
                break
    if not section.header:
        # A few stray cells are a title, or a comma that was not quoted.
        free = {column: count for column, count in filled.items() if column not in section.columns}
        texts = [column for column, count in free.items() if 2 * count > max(free.values())]
        if len(texts) != 1:
            raise Problem(_("It is not clear which column holds the questions. Head it “Question”."))
        section.columns[texts[0]] = Holds.TEXT
    elif section.kinds and (section.holding(Holds.TEXT) or section.holding(Holds.KIND)):
        raise Problem(_("Use either a column for each kind, or a column of questions and one of kinds."))
    elif doubled := doubled_in(section, section.header):
        raise Problem(_("The columns %(names)s seem to hold the same. Remove or rename one.") % {"names": doubled})


def doubled_in(section: Section, header: Row) -> str:
    """“Question 1” and “Question 2” both hold questions, but of “Question” and “Content” one may hold answers."""
    for holds in (Holds.TEXT, Holds.KIND, Holds.TOOL):
        names = [header.cells.get(column, "") for column in section.holding(holds)]
        is_series = holds is Holds.TEXT and len({name.rstrip("0123456789 ") for name in names}) == 1
        if len(names) > 1 and not is_series:
            return quoted(names)
    return ""


def quoted(names: Sequence[str]) -> str:
    return commas(f"“{name[:40]}”" for name in names[:10])
