"""A web page with the PDFs that it links to, or the pages of a sitemap."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath

import httpx
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.core.errors import Problem
from apps.core.outbound.fields import AddressField, TokenField
from apps.knowledge.connectors import site, sitemaps
from apps.knowledge.connectors.base import Connector, Listed, Settings

USUAL_PAGES, MAX_PAGES = 500, 10_000
MAX_SITEMAPS = 100
KEY_LENGTH = 500


class WebForm(forms.Form):
    url = AddressField(
        label=gettext_lazy("Address"),
        help_text=gettext_lazy("Of one page, or of a sitemap. One that ends in .xml or .xml.gz is a sitemap."),
    )
    sitemap = forms.BooleanField(
        label=gettext_lazy("It is a sitemap"),
        required=False,
        help_text=gettext_lazy("Read every page that it lists on the same site."),
    )
    path_prefix = forms.RegexField(
        r"\A/",
        strip=True,
        max_length=200,
        label=gettext_lazy("Only paths that begin with"),
        required=False,
        help_text=gettext_lazy("Such as /help/. Leave it empty for the whole site."),
        error_messages={"invalid": gettext_lazy("Begin the path with /.")},
    )
    page_limit = forms.IntegerField(
        label=gettext_lazy("Most pages"),
        required=False,
        initial=USUAL_PAGES,
        min_value=1,
        max_value=MAX_PAGES,
        help_text=gettext_lazy("If there are more, the sync stops and says so."),
    )
    linked_pdfs = forms.BooleanField(
        label=gettext_lazy("Read linked PDFs"),
        required=False,
        help_text=gettext_lazy("Those that a single page links to on the same site. A sitemap lists its own."),
    )
    authorization = TokenField(
        label=gettext_lazy("Authorization header"),
        required=False,
        help_text=gettext_lazy("For a site that asks for one: Bearer or Basic, a space, and the credential."),
    )


class Reader:
    def __init__(self, settings: Settings) -> None:
        try:
            self.start = httpx.URL(settings["url"]).copy_with(fragment=None)
            self.site = site.Site(self.start, settings.get("authorization", ""))
        except (httpx.InvalidURL, ValueError):
            raise Problem(_("Enter an address that begins with http:// or https://.")) from None
        self.prefix = settings.get("path_prefix", "")
        self.limit = settings.get("page_limit") or USUAL_PAGES

    def page(self, linked_pdfs: bool) -> Iterator[Listed]:
        get = partial(self.site.get, self.start)
        if (version := self.site.version(self.start)) is None:
            # Under another key, so that the old text goes, and a mistyped address is still shown as a failure.
            yield _listed(self.start.copy_with(fragment="gone"), "", get)
        elif not linked_pdfs:
            yield _listed(self.start, version, get)
        else:
            response = get()
            links = (self.site.own(link, response.url) for link in site.links_in(response))
            pdfs = {url: "" for url in links if url and url != self.start and _is_pdf(url) and self._wanted(url)}
            self._check_count(len(pdfs) + 1)
            yield _listed(self.start, version, lambda: response)
            yield from self._pages(pdfs)

    def sitemap(self) -> Iterator[Listed]:
        pages: dict[httpx.URL, str] = {}
        known, offered = [self.start], 0
        for address in known:  # which grows as indexes are read
            response = self.site.get(address)
            found = sitemaps.read(str(address), response.content)
            offered += len(found.entries)
            for link, version in found.entries.items():
                if not (url := self.site.own(link, response.url)):
                    continue
                if found.is_index and url not in known:
                    known.append(url)
                elif not found.is_index and self._wanted(url):
                    pages[url] = version
                self._check_count(len(pages))
                if len(known) > MAX_SITEMAPS:
                    raise Problem(_("There are more than 100 sitemaps. Give the address of one of them."))
        if offered and not pages:
            raise Problem(_("The sitemap lists no page on this site, or none under that path."))
        yield from self._pages(pages)

    def _pages(self, versions: dict[httpx.URL, str]) -> Iterator[Listed]:
        # Each is asked after, since sitemaps go on listing pages that were deleted.
        for url, lastmod in versions.items():
            if (version := self.site.version(url)) is not None:
                yield _listed(url, lastmod or version, partial(self.site.get, url))

    def _wanted(self, url: httpx.URL) -> bool:
        return url.path.startswith(self.prefix) or url.raw_path.decode().startswith(self.prefix)

    def _check_count(self, count: int) -> None:
        # Stopping quietly at the limit would remove whichever pages new ones pushed past it.
        if count > self.limit:
            raise Problem(
                _("There are more than %(limit)s pages. Raise the limit, or narrow the path.") % {"limit": self.limit}
            )


def _is_pdf(url: httpx.URL) -> bool:
    return url.path.lower().endswith(".pdf")


def _listed(url: httpx.URL, version: str, get: Callable[[], httpx.Response]) -> Listed:
    key, name = str(url), PurePosixPath(url.path).stem or url.host
    if len(key) > KEY_LENGTH:
        key = f"{key[: KEY_LENGTH - 33]}#{hashlib.sha256(key.encode()).hexdigest()[:32]}"

    def fetch() -> str:
        title, text = site.read(get())
        if not text.strip():
            raise Problem(_("The page has no text. Pages that are drawn by scripts cannot be read."))
        return text if text.startswith("# ") else f"# {' '.join((title or name).split())}\n\n{text}"

    return Listed(key, "", fetch, str(url), version)


def listing(settings: Settings) -> Iterator[Listed]:
    reader = Reader(settings)
    if settings.get("sitemap") or reader.start.path.lower().endswith((".xml", ".xml.gz")):
        yield from reader.sitemap()
    else:
        yield from reader.page(bool(settings.get("linked_pdfs")))


WEB = Connector(
    "web",
    gettext_lazy("Web page or sitemap"),
    gettext_lazy("One page and the PDFs that it links to, or every page of a sitemap."),
    WebForm,
    secrets=("authorization",),
    address=("url",),
    listing=listing,
)
