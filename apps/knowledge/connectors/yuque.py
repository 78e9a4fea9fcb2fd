"""A knowledge base of Yuque, through its OpenAPI v2."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, Field

from apps.core.errors import Problem
from apps.core.outbound.fields import AddressField, TokenField
from apps.knowledge import files
from apps.knowledge.connectors.base import Connector, Listed, Settings
from apps.knowledge.connectors.markdown import table
from apps.knowledge.connectors.service import Service, Shape, check_count

PAGE = 100
# Boards are pictures, and the API gives a data table's cells without the names of their columns or options.
TEXTLESS = ("Board", "Table")


class YuqueForm(forms.Form):
    url = AddressField(
        label=gettext_lazy("Address of the knowledge base"),
        help_text=gettext_lazy(
            "As the browser shows it, such as https://www.yuque.com/team/book, or on your own host."
        ),
    )
    token = TokenField(
        label=gettext_lazy("Token"),
        help_text=gettext_lazy("A personal or team token that may read knowledge bases and documents."),
    )

    def clean_url(self) -> str:
        parts = urlsplit(self.cleaned_data["url"])
        names = [name for name in parts.path.split("/") if name][:2]
        if len(names) < 2 or not all(name.strip(".") for name in names):
            raise ValidationError(_("The address must name the team or user, and then the knowledge base."))
        return f"{parts.scheme}://{parts.netloc}/{'/'.join(names)}"


class Tag(BaseModel):
    title: str


class Entry(BaseModel):
    id: int
    slug: str
    title: str | None = None
    type: str | None = None
    status: int | None = None
    updated_at: str | None = None
    content_updated_at: str | None = None
    latest_version_id: int | None = None
    # The description gives one tag where its name promises several.
    tags: list[Tag] | Tag | None = None


class Meta(BaseModel):
    total: int | None = None


class Page(BaseModel):
    data: list[Entry]
    meta: Meta = Field(default_factory=Meta)


class Content(BaseModel):
    id: int
    format: str | None = None
    body: str | None = None
    body_html: str | None = None
    body_sheet: str | None = None


class Detail(BaseModel):
    data: Content


class Sheet(BaseModel):
    name: str = ""
    table: list[list[Any]] = []


class Workbook(BaseModel):
    data: list[Sheet]


class Book:
    def __init__(self, settings: Settings) -> None:
        parts = urlsplit(settings["url"])
        self.service = Service(_("Yuque"), f"{parts.scheme}://{parts.netloc}/api/v2/repos{parts.path}")
        self.token = settings["token"]

    def entries(self) -> list[Entry]:
        """Pages go by offset, so an edit between two of them can hide a document. The count gives that away."""
        found: dict[int, Entry] = {}
        totals = set()
        while True:
            page = self._get(Page, "/docs", offset=len(found), limit=PAGE, optional_properties="tags,latest_version_id")
            expected = len(found) + len(page.data)
            found |= {entry.id: entry for entry in page.data}
            totals.add(total := page.meta.total)
            check_count(max(len(found), total or 0))
            if len(found) != expected or len(totals) > 1 or (not page.data and total not in (None, len(found))):
                raise Problem(_("The knowledge base changed while it was being listed. Sync again."))
            if not page.data or len(found) == total:
                return list(found.values())

    def text(self, entry: Entry) -> str:
        content = self._get(Detail, f"/docs/{entry.id}").data
        if content.body_sheet:
            sheets = self.service.read(Workbook, content.body_sheet).data
            return "\n\n".join(f"## {sheet.name}\n\n{cells}" for sheet in sheets if (cells := table(sheet.table)))
        if content.format != "markdown" and content.body_html:
            return files.html_to_markdown(content.body_html)[1]
        body = content.body or ""
        return files.html_to_markdown(body)[1] if content.format == "html" else body

    def _get(self, shape: type[Shape], path: str, **params: str | int) -> Shape:
        response = self.service.request("GET", path, {"X-Auth-Token": self.token}, params=params)
        if response.status_code != 200:
            reasons = {
                401: _("Yuque does not accept the token."),
                403: _("The token may not read this in Yuque."),
                404: _("Yuque has no such knowledge base or document, or hides it from this token."),
            }
            other = _("Yuque answered HTTP %(status)s.") % {"status": response.status_code}
            raise Problem(reasons.get(response.status_code, other))
        return self.service.read(shape, response.content)


def listing(settings: Settings) -> Iterator[Listed]:
    book = Book(settings)
    for entry in book.entries():
        if entry.status == 0 or entry.type in TEXTLESS:  # 0 is a draft
            continue
        marks = (entry.content_updated_at or entry.updated_at, entry.latest_version_id)
        yield Listed(
            key=str(entry.id),
            title=entry.title or entry.slug,
            fetch=partial(book.text, entry),
            url=f"{settings['url']}/{entry.slug}",
            version=" ".join(str(mark) for mark in marks if mark),
            tags=tuple(tag.title for tag in ([entry.tags] if isinstance(entry.tags, Tag) else entry.tags or ())),
        )


YUQUE = Connector(
    "yuque",
    gettext_lazy("Yuque"),
    gettext_lazy("The published documents and sheets of a knowledge base, on yuque.com or your own host."),
    YuqueForm,
    secrets=("token",),
    address=("url",),
    listing=listing,
)
