"""Entries from a CSV, XLSX or JSONL file."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice, zip_longest
from typing import IO, Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from apps.core.errors import Problem, TooLarge
from apps.core.punctuation import colon
from apps.core.tables import Table, cell_text, read_tables
from apps.core.tables.encoding import encoding_of
from apps.core.text import read_json
from apps.evaluation.datasets.actions import MAX_ITEMS, too_many
from apps.evaluation.datasets.columns import LABELS, as_json, field_of, is_blank, unguarded, value_of
from apps.evaluation.datasets.entries import MAX_TURNS, Entry

MAX_MEGABYTES = 20
HEADER_WITHIN = 30  # rows
FENCE = "```"
TOTALS = ("total", "合计", "总计")

Row = dict[str | int, Any]


@dataclass
class Reading:
    # Each with its place in the file.
    entries: list[tuple[str, Entry]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # Columns and sheets that mean nothing here.
    ignored: list[str] = field(default_factory=list)

    def ignore(self, name: str) -> None:
        if name[:80] not in self.ignored and len(self.ignored) < len(LABELS):
            self.ignored.append(name[:80])


def read(name: str, file: IO[bytes]) -> Reading:
    data, reading = file.read(MAX_MEGABYTES * 2**20 + 1), Reading()
    if len(data) > MAX_MEGABYTES * 2**20:
        raise TooLarge(_("A dataset's file can have at most %(limit)d MB.") % {"limit": MAX_MEGABYTES})
    is_json = name.lower().endswith((".jsonl", ".ndjson", ".json")) or data.lstrip(b"\xef\xbb\xbf \r\n").startswith(
        b'{"'
    )
    source = json_rows(data, reading) if is_json else table_rows(name, data, reading)
    rows = list(islice(source, MAX_ITEMS + 1))
    if len(rows) > MAX_ITEMS:
        raise too_many()
    last = {str(row["conversation"]): place for place, row in rows if "conversation" in row}
    said: dict[str, list[Any]] = {}
    for place, row in rows:
        try:
            values = values_of(row)
            if conversation := str(values.pop("conversation", "")):
                earlier = [*said.get(str(row["conversation"]), []), *values.get("earlier", [])]
                said[str(row["conversation"])] = [*earlier[:MAX_TURNS], values["input"]]
                values["earlier"] = earlier
            entry = Entry.model_validate(values)
            # A turn of which nothing is expected only leads up to the next.
            if not conversation or entry.expected or last[str(row["conversation"])] == place:
                reading.entries.append((place, entry))
        except Problem as problem:
            reading.errors.append(colon(place, problem))
        except ValidationError as error:
            first = error.errors()[0]
            reading.errors.append(colon(place, LABELS.get(str(first["loc"][0]), first["loc"][0]), first["msg"]))
    if not (reading.entries or reading.errors):
        raise Problem(_("The file has no questions. It needs a column headed “Question” or “问题”, with rows below."))
    return reading


def values_of(row: Row) -> dict[str, Any]:
    values = {}
    for name, value in row.items():
        try:
            if isinstance(name, str):
                values[name] = value_of(name, value)
        except Problem as problem:
            raise Problem(colon(LABELS.get(str(name), name), problem)) from None
    turns = [
        *asked_in(values.pop("earlier", [])),
        *asked_in(values.pop("turns", []), values),
        *(value_of("input", row[number]) for number in sorted(each for each in row if isinstance(each, int))),
        *asked_in(values.pop("input", []), values),
    ]
    if not (turns and any(map(holds_question, row))):
        raise Problem(_("The question is empty."))
    if "arguments" in values:
        if not (isinstance(tools := values.get("tools"), list) and len(tools) == 1):
            raise Problem(_("Arguments need exactly one tool in the same row."))
        call = tools[0] if isinstance(tools[0], dict) else {"name": tools[0]}
        values["tools"] = [call | {"arguments": values.pop("arguments")}]
    return values | {"earlier": turns[:-1], "input": turns[-1]}


def asked_in(said: Any, values: dict[str, Any] | None = None) -> list[Any]:
    """The asker's side of a conversation. Of chat messages, a closing answer becomes the reference in `values`."""
    turns = said if isinstance(said, list) else [said]
    roles = [each.get("role") if isinstance(each, dict) else None for each in turns]
    if values is not None and roles[-1:] == ["assistant"]:
        values.setdefault("reference", turns[-1].get("content") or "")
    return [
        each.get("content") if role else each for each, role in zip(turns, roles, strict=True) if role in (None, "user")
    ]


def json_rows(data: bytes, reading: Reading) -> Iterator[tuple[str, Row]]:
    if not (encoding := encoding_of(data)):
        raise Problem(_("The file is not text in UTF-8, UTF-16 or GBK."))
    text = data.decode(encoding).lstrip("\ufeff").strip(" \t")
    whole = as_json(text.strip())
    # Not `splitlines`, which also splits at characters that JSON allows in a string.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, each in enumerate(lines if whole is None else whole if isinstance(whole, list) else [whole], 1):
        place = (_("Line %(number)d") if whole is None else _("Entry %(number)d")) % {"number": number}
        if whole is None and (not each.strip() or each.startswith(FENCE)):
            continue
        try:
            given = read_json(each.strip().lstrip("\ufeff")) if whole is None else each
        except ValueError:
            given = None
        if not isinstance(given, dict):
            reading.errors.append(colon(place, _("This is not a JSON object.")))
            if len(reading.errors) > MAX_ITEMS:
                return
            continue
        fields = fields_of(list(given), reading)
        yield (
            place,
            {
                name: value
                for name, value in zip(fields, given.values(), strict=True)
                if name is not None and value not in (None, "", [])
            },
        )


def table_rows(name: str, data: bytes, reading: Reading) -> Iterator[tuple[str, Row]]:
    with closing(read_tables(name, BytesIO(data))) as tables:
        for count, table in enumerate(tables):
            yield from rows_in(table, f"{table.name}, " if count else "", reading)


def rows_in(table: Table, prefix: str, reading: Reading) -> Iterator[tuple[str, Row]]:
    rows = enumerate(([unguarded(cell_text(cell)) for cell in cells] for cells in table.rows), 1)
    header = next((cells for _number, cells in islice(rows, HEADER_WITHIN) if is_header(cells)), None)
    if header is None:
        reading.ignore(table.name)
        return
    fields = fields_of(header, reading)
    for number, cells in rows:
        place = prefix + _("Row %(number)d") % {"number": number}
        if cells[:1] and cells[0].startswith(FENCE) and not any(cells[1:]):
            continue
        if cells[:1] and cells[0].casefold() in TOTALS and all(map(is_sum, cells[1:])):
            reading.ignore(colon(place, cells[0]))
        elif table.delimiter and any(cells[len(header) :]):
            cause = _("It has more cells than the header. Put quotation marks around text that has a comma.")
            reading.errors.append(colon(place, cause))
        elif cells[: len(header)] != header and (row := filled(fields, cells)):
            yield place, row


def filled(fields: list[str | int | None], cells: list[str]) -> Row:
    return {name: cell for name, cell in zip_longest(fields, cells) if name is not None and not is_blank(name, cell)}


def is_sum(cell: str) -> bool:
    return not cell.strip("0123456789,.")


def is_header(cells: list[str]) -> bool:
    return any(holds_question(field_of(each[:80])) for each in cells)


def holds_question(name: str | int | None) -> bool:
    return isinstance(name, int) or name in ("input", "turns")


def fields_of(headings: list[str], reading: Reading) -> list[str | int | None]:
    fields = [field_of(each[:80]) for each in headings]
    seen: dict[str | int, str] = {}
    for heading, name in zip(headings, fields, strict=True):
        if name in seen:
            message = _("“%(first)s” and “%(second)s” mean the same. Keep one of them.")
            raise Problem(message % {"first": seen[name][:80], "second": heading[:80]})
        if name is not None:
            seen[name] = heading
        elif heading:
            reading.ignore(heading)
    return fields
