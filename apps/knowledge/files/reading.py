"""From an upload to the documents in it."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.tables.archives import MEGABYTE, Packed, locked, too_large, unpacked
from apps.core.tables.child import Child, Died
from apps.core.tables.delimited import delimited_table
from apps.core.tables.workbooks import too_slow, workbook_tables
from apps.core.text import storable
from apps.knowledge.files.kinds import check_name, kind_of
from apps.knowledge.files.sheets import sheets_to_markdown
from apps.knowledge.files.texts import decoded, markdown_parts, text_to_markdown

MAX_BYTES = 50 * MEGABYTE
# For one file, or one member of a ZIP.
MAX_SECONDS = 120.0
CONVERTER = Path(__file__).with_name("converter_child.py")


class Read(NamedTuple):
    key: str
    title: str
    # Markdown, unless there is an error.
    text: str = ""
    error: str = ""


def check(name: str, size: int) -> None:
    check_name(name)
    if size > MAX_BYTES:
        raise too_large(name, MAX_BYTES)
    if not size:
        raise no_text(name)


def read_file(name: str, data: bytes) -> Iterator[Read]:
    """One result for a file, or one for each member of a ZIP. A bad file is a result too."""
    name = storable(name)
    with ExitStack() as stack:
        try:
            check(name, len(data))
            members = stack.enter_context(unpacked(name, io.BytesIO(data), joint="/", each=MAX_BYTES))
        except Problem as problem:
            members = [Packed(name, io.BytesIO(), 0, problem)]
        child = stack.enter_context(closing(Child(CONVERTER)))
        keys: set[str] = set()
        for member in members or [Packed(name, io.BytesIO(), 0, no_text(name))]:
            # A ZIP can hold two files of one name.
            key = next(key for n in count(1) if (key := member.name + f" ({n})" * (n > 1)) not in keys)
            keys.add(key)
            stem = PurePosixPath(member.name.replace("\\", "/")).stem
            try:
                title, text = read_member(member, child)
            except Problem as problem:
                yield Read(key, stem, error=str(problem))
            else:
                yield Read(key, title or stem, text)


def read_member(member: Packed, child: Child) -> tuple[str, str]:
    if member.problem:
        raise member.problem
    name, title = member.name, ""
    check(name, member.size)
    member.file.seek(0)
    data = member.file.read()
    match kind := kind_of(name, data):
        case "workbook":
            tables = workbook_tables(name, io.BytesIO(data), seconds=MAX_SECONDS, formatted=True)
            with closing(tables):
                text = sheets_to_markdown(name, tables, MAX_BYTES)
        case "delimited":
            table = delimited_table(name, io.BytesIO(decoded(name, data).encode()))
            text = sheets_to_markdown(name, [table], MAX_BYTES)
        case "markdown":
            title, text = markdown_parts(decoded(name, data))
        case "text":
            text = text_to_markdown(decoded(name, data))
        case _:
            title, text = converted(name, kind, decoded(name, data).encode() if kind == "html" else data, child)
    if any(character.isalnum() for character in text):
        return storable(title), storable(text).strip("\n")
    if kind == "pdf":
        raise Problem(
            _("%(name)s has no text layer, so it is probably a scan. Run OCR on it and upload it again.")
            % {"name": name}
        )
    raise no_text(name)


def converted(name: str, kind: str, data: bytes, child: Child) -> tuple[str, str]:
    child.ask((kind, data), MAX_SECONDS)
    try:
        result: tuple[str, str] | None = child.receive()
    except Died as error:
        if error.out_of_time:
            raise too_slow(name) from error
        raise Problem(
            _("%(name)s cannot be read. It is damaged, or too complex. Open it and save it again.") % {"name": name}
        ) from error
    if result is None:
        raise locked(name)
    if len(result[1]) > MAX_BYTES:
        raise too_large(name, MAX_BYTES)
    return result


def no_text(name: str) -> Problem:
    return Problem(_("%(name)s holds no text.") % {"name": name})


def html_to_markdown(html: str) -> tuple[str, str]:
    """The title and the main content of a web page, or of a part of one."""
    from apps.knowledge.files.pages import page_to_markdown

    return page_to_markdown(storable(html))
