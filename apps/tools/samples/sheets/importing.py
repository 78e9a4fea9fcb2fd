"""Rows that can be read are added. Each of the others gets a remark, and importing the mended file adds only those."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import IO

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from apps.accounts.models import Member
from apps.core.errors import Problem, TooLarge
from apps.core.sheets import FORMULA
from apps.core.tables import cell_text, read_tables
from apps.core.tables.table import INSIDE
from apps.core.text import fold, storable
from apps.tools.models import Registration, Sample
from apps.tools.registry import registrations
from apps.tools.samples import actions
from apps.tools.samples.sheets.layout import Row, Section, complete, quoted, sections_in
from apps.tools.samples.sheets.words import APPROVED, GENERATED, KINDS, Holds, Kind, meaning_of

MAX_MEGABYTES = 10
MAX_ROWS, MAX_CELLS = 20_000, 200_000
REMARKS_SHOWN = 200


class Remark(BaseModel):
    sheet: str
    row: int
    text: str
    cause: str


class Imported(BaseModel):
    added: dict[Kind, int]
    present: int = Field(description="How many were there already, or came twice.")
    remarks: list[Remark] = Field(description=f"What was left out, and why: the first {REMARKS_SHOWN}.")
    remark_count: int


@dataclass(frozen=True)
class Source:
    """Where a question stands."""

    sheet: str
    row: int
    text: str

    def remark(self, cause: object) -> Remark:
        return Remark(sheet=self.sheet, row=self.row, text=self.text[:200], cause=str(cause))


def import_sheet(
    by: Member, name: str, file: IO[bytes], tool: Registration | None = None, kind: Kind = Kind.POSITIVE
) -> Imported:
    """`kind` is for sheets that name none. Without `tool`, the sheets must name the tools."""
    reader = Reader(list(registrations(by.organisation_id).only("organisation", "name", "label")), tool, kind)
    reader.read(sheets_in(storable(name), file))
    if not reader.found:
        first = next(iter(reader.remarks), None)
        cause = _("%(sheet)s, row %(row)d: %(cause)s") % dict(first) if first else ""
        raise Problem(f"{_('No sample could be read from this file.')} {cause}".strip())
    stored = actions.store(by, [sample for sample, _source in reader.found])
    twins = {(each.tool_id, each.key): each for each in stored.other_kind}
    for sample, source in reader.found:
        if (twin := twins.get((sample.tool_id, sample.key))) and twin.kind != sample.kind:
            reader.remarks.append(source.remark(actions.already_there(twin)))
    added = Counter(each.kind for each in stored.added)
    return Imported(
        added={each: added[each] for each in Kind},
        present=len(stored.present),
        remarks=sorted(reader.remarks, key=lambda each: (each.sheet, each.row))[:REMARKS_SHOWN],
        remark_count=len(reader.remarks),
    )


def sheets_in(name: str, file: IO[bytes]) -> list[tuple[str, list[Section]]]:
    if file.seek(0, 2) > MAX_MEGABYTES * 2**20:
        raise too_large()
    file.seek(0)
    sheets, row_count, cell_count = [], 0, 0
    with closing(read_tables(name, file)) as tables:
        for table in tables:
            rows = []
            for number, cells in enumerate(table.rows, 1):
                filled = {column: text for column, cell in enumerate(cells) if cell != "" and (text := cell_text(cell))}
                if filled:
                    rows.append(Row(number, {column: unescaped(text) for column, text in filled.items()}))
                    row_count, cell_count = row_count + 1, cell_count + len(filled)
                if row_count > MAX_ROWS or cell_count > MAX_CELLS or number > MAX_CELLS * 10:
                    raise too_large()
            sheets.append((table.name, sections_in(rows)))
    return sheets


def unescaped(text: str) -> str:
    """Our own CSV puts an apostrophe before what a spreadsheet would take for a formula."""
    return text[1:] if text.startswith("'") and FORMULA.match(text, 1) else text


def too_large() -> TooLarge:
    message = _("A file of samples can have %(size)d MB and %(rows)d rows. Divide it.")
    return TooLarge(message % {"size": MAX_MEGABYTES, "rows": MAX_ROWS})


class Reader:
    def __init__(self, tools: list[Registration], only: Registration | None, kind: Kind) -> None:
        self.only, self.kind = only, kind
        self.found: list[tuple[Sample, Source]] = []
        self.remarks: list[Remark] = []
        self.by_name = {tool.name: tool for tool in tools}
        self.alike: dict[str, set[Registration]] = {}
        for tool in tools:
            for name in filter(None, (tool.name, tool.label, tool.shown_label)):
                self.alike.setdefault(fold(name), set()).add(tool)

    def read(self, sheets: list[tuple[str, list[Section]]]) -> None:
        has_headers = any(len(sections) > 1 for _name, sections in sheets)
        for name, (top, *headed) in sheets:
            title = name.rpartition(INSIDE)[2] if INSIDE in name else ""
            kind = meaning_of(title, KINDS)
            tool = title if self.is_tool(title) else ""
            if headed:
                self.leave_out(name, top.rows, _("This is above the header, so it was taken for a title."))
            elif has_headers and not (kind or tool):
                self.leave_out(name, top.rows[:1], _("This sheet has no header as the others do, so it was not read."))
                continue
            for section in headed or [top]:
                if section.rows:
                    self.read_section(name, section, tool, kind or self.kind)
                elif len(section.kinds) == 1:
                    # A title such as “Negative samples”, right above the real header.
                    (kind,) = section.kinds

    def read_section(self, sheet: str, section: Section, tool: str, kind: Kind) -> None:
        try:
            complete(section, self.is_tool)
            if not (self.only or tool or section.holding(Holds.TOOL)):
                raise Problem(_("No column names the tool. Add one headed “Tool”, or import on the tool's own page."))
        except Problem as problem:
            self.leave_out(sheet, [section.header or section.rows[0]], problem)
            return
        headed = section.header.cells if section.header else {}
        if section.header and (unread := [name for column, name in headed.items() if column not in section.columns]):
            self.leave_out(sheet, [section.header], _("Columns not read: %(names)s.") % {"names": quoted(unread)})
        for row in section.rows:
            questions = list(questions_in(section, row))
            if row.cells.keys() - section.columns.keys() - headed.keys():
                self.leave_out(sheet, [row], _("A cell lies outside the columns. Put quotes around text with commas."))
                continue
            if not questions and not section.kinds:
                self.leave_out(sheet, [row], _("The question is missing."))
            for text, own_kind in questions:
                if len(self.found) + len(self.remarks) > MAX_CELLS:
                    raise too_large()
                source = Source(sheet, row.number, text)
                try:
                    self.found.append((self.sample(section, row, text, tool, own_kind or kind), source))
                except Problem as problem:
                    self.remarks.append(source.remark(problem))

    def sample(self, section: Section, row: Row, text: str, tool: str, kind: Kind) -> Sample:
        if section.holding(Holds.KIND):
            kind = kind_named(section.cell(row, Holds.KIND))
        origin = meaning_of(section.cell(row, Holds.ORIGIN), GENERATED) or Sample.Origin.IMPORTED
        sample = actions.draft(self.tool_named(section.cell(row, Holds.TOOL) or tool), kind, text, origin)
        if state := section.cell(row, Holds.STATE):
            if (approved := meaning_of(state, APPROVED)) is None:
                raise Problem(_("“%(state)s” is not a state. Write approved or pending.") % {"state": state[:40]})
            sample.approved = approved
        return sample

    def is_tool(self, name: str) -> bool:
        return fold(name) in self.alike

    def tool_named(self, name: str) -> Registration:
        if not name:
            if self.only:
                return self.only
            raise Problem(_("The tool is missing."))
        tools = {self.by_name[name]} if name in self.by_name else self.alike.get(fold(name), set())
        if not tools:
            raise Problem(_("There is no tool named %(name)s.") % {"name": name[:100]})
        if self.only:
            if self.only in tools:
                return self.only
            raise Problem(_("This is for %(name)s. Import it on the page of all samples.") % {"name": name})
        if len(tools) > 1:
            raise Problem(_("“%(name)s” fits several tools. Write the exact name.") % {"name": name})
        return next(iter(tools))

    def leave_out(self, sheet: str, rows: list[Row], cause: object) -> None:
        self.remarks += [Source(sheet, row.number, " | ".join(row.cells.values())).remark(cause) for row in rows]


def questions_in(section: Section, row: Row) -> Iterator[tuple[str, Kind | None]]:
    for column, cell in row.cells.items():
        holds = section.columns.get(column)
        if holds is Holds.TEXT:
            yield cell, None
        elif isinstance(holds, Kind):
            # Such sheets often give each tool one row, and list its questions inside the cells.
            yield from ((line, holds) for line in cell.splitlines() if line.strip())


def kind_named(word: str) -> Kind:
    if kind := meaning_of(word, KINDS):
        return kind
    if not word:
        raise Problem(_("The kind is missing. Write positive, negative or evaluation."))
    raise Problem(_("“%(kind)s” is not a kind. Write positive, negative or evaluation.") % {"kind": word[:40]})
