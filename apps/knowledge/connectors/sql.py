"""The rows of a query as documents."""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from apps.core.errors import Problem
from apps.core.outbound.fields import DatabaseForm
from apps.core.punctuation import commas
from apps.knowledge import files
from apps.knowledge.connectors.base import Connector, Listed, Settings

Row = dict[str, Any]

COMMA = re.compile(r"\s*[,，]\s*")


def _column(label: StrOrPromise, help_text: StrOrPromise, initial: str = "") -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, initial=initial, required=bool(initial), max_length=500)


class SqlForm(DatabaseForm):
    query = forms.CharField(
        label=gettext_lazy("Query"),
        max_length=20_000,
        widget=forms.Textarea(
            {"rows": 5, "spellcheck": "false", "placeholder": "SELECT id, title, text FROM articles"}
        ),
        help_text=gettext_lazy("One SELECT. Each row is a document, which is removed when its row no longer comes."),
    )
    key_column = _column(gettext_lazy("Key column"), gettext_lazy("It tells one document from another."), "id")
    title_column = _column(gettext_lazy("Title column"), gettext_lazy("Where it is empty, the key is the title."))
    text_columns = _column(
        gettext_lazy("Text columns"), gettext_lazy("One, or several with commas, each then under its name."), "text"
    )
    html = forms.BooleanField(
        label=gettext_lazy("The text is HTML"), required=False, help_text=gettext_lazy("Otherwise it is Markdown.")
    )
    updated_column = _column(
        gettext_lazy("Column of the last change"), gettext_lazy("Among rows with the same key, the latest counts.")
    )
    url_column = _column(gettext_lazy("Link column"), gettext_lazy("The address that a citation opens."))
    tags_column = _column(gettext_lazy("Tags column"), gettext_lazy("An array, or tags with commas."))


def _plain(value: object) -> str:
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return value.hex()
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def _latest(rows: list[Row], key_column: str, updated_column: str) -> dict[str, Row]:
    by_key: dict[str, Row] = {}
    for row in rows:
        if not (key := _plain(row[key_column]).strip()):
            raise Problem(_("A row has no key. Leave such rows out of the query."))
        if (other := by_key.setdefault(key, row)) is row:
            continue
        mine, theirs = row.get(updated_column), other.get(updated_column)
        if mine is None or theirs is None or mine == theirs or isinstance(mine, dict):
            raise Problem(_("Two rows have the key %(key)s, and neither is the later one.") % {"key": key[:100]})
        if mine > theirs:
            by_key[key] = row
    return by_key


def _text(texts: dict[str, str], html: bool) -> str:
    parts = {name: files.html_to_markdown(text)[1] if html else text for name, text in texts.items() if text.strip()}
    return "\n\n".join(f"## {name}\n\n{text}" if len(texts) > 1 else text for name, text in parts.items())


def listing(settings: Settings) -> Iterator[Listed]:
    # Imported here, to keep the drivers out of every start.
    from apps.core.outbound.databases import rows_of

    rows = rows_of(settings)
    named = {part: settings.get(f"{part}_column", "") for part in ("key", "title", "updated", "url", "tags")}
    text_columns = [name for name in COMMA.split(settings["text_columns"]) if name]
    if rows and (missing := [name for name in (*named.values(), *text_columns) if name and name not in rows[0]]):
        facts = {"name": missing[0], "names": commas(rows[0])}
        raise Problem(_("The query has no column %(name)s. It has: %(names)s.") % facts)
    html = bool(settings.get("html"))
    for key, row in _latest(rows, named["key"], named["updated"]).items():
        texts = {name: _plain(row[name]) for name in text_columns}
        tags = row.get(named["tags"])
        yield Listed(
            key=key,
            title=_plain(row.get(named["title"])) or key,
            fetch=partial(_text, texts, html),
            url=_plain(row.get(named["url"])),
            # The row is here anyway, and its content is surer than a time that someone forgot to set.
            version=hashlib.sha256(repr((row, sorted(named.items()), text_columns, html)).encode()).hexdigest()[:32],
            tags=tuple(filter(None, map(_plain, tags if isinstance(tags, list) else COMMA.split(_plain(tags))))),
        )


SQL = Connector(
    "sql",
    gettext_lazy("SQL query"),
    gettext_lazy("The rows of a read-only query on PostgreSQL or MySQL."),
    SqlForm,
    secrets=("password",),
    address=("engine", "host", "port", "tls"),
    listing=listing,
)
