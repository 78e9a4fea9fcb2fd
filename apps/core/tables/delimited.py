"""Text with commas, tabs or semicolons between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, cast

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.tables.encoding import encoding_of
from apps.core.tables.table import Cell, Table

SAMPLE_LINES = 60
# A row of a million cells would take far more memory than its bytes suggest.
MAX_LINE = 1_000_000
EXCEL_HINT = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table|meta|head)", re.IGNORECASE)


def delimited_table(name: str, file: IO[bytes]) -> Table:
    data = file.read()
    encoding = encoding_of(data)
    if encoding is None:
        raise Problem(
            _("%(name)s is not a workbook, or text in UTF-8, UTF-16 or GBK. Save it as XLSX or as CSV UTF-8.")
            % {"name": name}
        )
    stream, size = io.BytesIO(data), len(data)
    text = io.TextIOWrapper(stream, encoding, newline="")
    lines = bounded_lines(name, text)
    head = list(islice(lines, SAMPLE_LINES))
    if head and MARKUP.match(head[0]):
        raise Problem(_("%(name)s is a web page, not a table. Open it in Excel and save it as XLSX.") % {"name": name})
    hint = EXCEL_HINT.fullmatch(head[0]) if head else None
    delimiter = hint[1] if hint and hint[1] in "\t;,|" else max("\t;,", key=lambda mark: fit(head, mark))
    return Table(
        name,
        split(name, chain(head, lines), delimiter),
        progress=lambda: 1.0 if stream.closed else stream.tell() / (size or 1),
        delimiter=delimiter,
        open_ended=not data[-2:].rstrip(b"\0").endswith((b"\n", b"\r")),
    )


def bounded_lines(name: str, text: io.TextIOWrapper) -> Iterator[str]:
    with text:
        while line := text.readline(MAX_LINE):
            if len(line) == MAX_LINE:
                raise Problem(_("%(name)s has a line too long to be a row of a table.") % {"name": name})
            yield line


def fit(lines: list[str], delimiter: str) -> int:
    """High when many lines split into the same number of cells. Beyond a few, more cells prove nothing more."""
    widths = Counter(re.sub(r'"[^"]*"', "", line).count(delimiter) for line in lines)
    return sum(count**2 * min(width, 3) for width, count in widths.items())


def split(name: str, lines: Iterable[str], delimiter: str) -> Iterator[list[Cell]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        yield from cast("Iterator[list[Cell]]", reader)
    except csv.Error as error:
        raise Problem(
            _("%(name)s has a cell that is too long, or a quotation mark that is not closed, before line %(line)d.")
            % {"name": name, "line": reader.line_num + 1}
        ) from error
