"""Reading one sitemap file."""

import zlib
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from apps.core.errors import Problem, TooLarge
from apps.core.outbound.http import unpacked

# The protocol's own limit.
MAX_BYTES = 50 * 2**20


@dataclass(frozen=True)
class Sitemap:
    is_index: bool
    # Of pages, or in an index of further sitemaps: each address with its version.
    entries: dict[str, str]


def read(url: str, data: bytes) -> Sitemap:
    try:
        # Refusing a DTD is a ValueError, as is an encoding that the parser lacks.
        root = fromstring((_gunzip(url, data) if data.startswith(b"\x1f\x8b") else data).lstrip(), forbid_dtd=True)
    except (ParseError, ValueError, LookupError, zlib.error):
        raise _not_one(url) from None
    namespace, brace, name = root.tag.rpartition("}")
    if name not in ("urlset", "sitemapindex"):
        raise _not_one(url)
    entries = {
        location: _version(entry.findtext(f"{namespace}{brace}lastmod", "").strip())
        for entry in root
        if (location := entry.findtext(f"{namespace}{brace}loc", "").strip())
    }
    if len(root) and not entries:
        raise _not_one(url)
    return Sitemap(name == "sitemapindex", entries)


def _version(lastmod: str) -> str:
    """A bare date says nothing until that day is over everywhere, since the page may change again on it."""
    try:
        day = date.fromisoformat(lastmod)
    except ValueError:
        return lastmod[:100]
    return lastmod if day < datetime.now(UTC).date() - timedelta(days=1) else ""


def _gunzip(url: str, data: bytes) -> bytes:
    whole = bytearray()
    for chunk in unpacked(data[start : start + 2**16] for start in range(0, len(data), 2**16)):
        whole += chunk
        if len(whole) > MAX_BYTES:
            raise TooLarge(_("The sitemap %(url)s unpacks to more than 50 MB.") % {"url": url})
    return bytes(whole)


def _not_one(url: str) -> Problem:
    return Problem(_("%(url)s is not a complete XML sitemap.") % {"url": url})
