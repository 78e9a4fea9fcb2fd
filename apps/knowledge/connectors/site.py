"""Fetching from one website, and only from it."""

import mimetypes
import re
from contextlib import suppress
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import PurePosixPath

import httpx
from django.utils.translation import gettext as _

from apps.core import outbound
from apps.core.errors import Problem, TooLarge
from apps.core.tables.encoding import encoding_of
from apps.knowledge import files

HTML_BYTES = 5 * 2**20
SECONDS, HEAD_SECONDS = 60, 15
GONE = (404, 410)
# So many pages in a row without an answer mean that the site is down.
PATIENCE = 3
META_CHARSET = re.compile(rb"<meta[^>]+charset=[\"']?([\w-]+)", re.IGNORECASE)


class Gone(Problem):
    pass


def _place(url: httpx.URL) -> tuple[str, int | None]:
    return url.host.removeprefix("www."), url.port


@dataclass
class Site:
    start: httpx.URL
    authorization: str = field(repr=False)
    _unanswered: int = field(default=0, init=False)

    def own(self, link: str, base: httpx.URL) -> httpx.URL | None:
        """Where a link leads, if that is on this site."""
        with suppress(httpx.InvalidURL, ValueError):
            url = base.join(link.strip()).copy_with(fragment=None)
            if url.scheme in ("http", "https") and not url.userinfo and _place(url) == _place(self.start):
                return url
        return None

    def get(self, url: httpx.URL) -> httpx.Response:
        response = self._request("GET", url)
        if response.status_code != 200:
            kind = Gone if response.status_code in GONE else Problem
            raise kind(_("%(url)s answered HTTP %(status)s.") % {"url": url, "status": response.status_code})
        return response

    def version(self, url: httpx.URL) -> str | None:
        """Without downloading it. None if it is gone; blank if the server will not say, and the download tells why."""
        try:
            response = self._request("HEAD", url)
            self._unanswered = 0
            if response.status_code in GONE:
                self.get(url)  # since some servers know no HEAD, and say so with 404
        except Gone:
            return None
        except outbound.Unreachable:
            self._unanswered += 1
            if self._unanswered >= PATIENCE:
                raise
        except Problem:
            pass
        else:
            if response.status_code == 200:
                return str(response.headers.get("etag") or response.headers.get("last-modified", ""))
        return ""

    def _request(self, method: str, url: httpx.URL) -> httpx.Response:
        trusted = self.authorization and (url.scheme, url.netloc) == (self.start.scheme, self.start.netloc)
        with outbound.client(
            timeout=HEAD_SECONDS if method == "HEAD" else SECONDS,
            headers={"Authorization": self.authorization} if trusted else {},
            max_bytes=files.MAX_BYTES,
            event_hooks={"request": [self._stay]},
        ) as client:
            return client.request(method, url)

    def _stay(self, request: httpx.Request) -> None:
        # Most often it is a log-in page, which must not take the document's place.
        if _place(request.url) != _place(self.start):
            raise Problem(_("The page redirects to another site, %(host)s.") % {"host": request.url.host})


def is_html(response: httpx.Response) -> bool:
    return "html" in outbound.media_type_of(response)


def html_of(response: httpx.Response) -> str:
    data = response.content
    if len(data) > HTML_BYTES:
        raise TooLarge(_("The page is larger than 5 MB."))
    meta = META_CHARSET.search(data[:2048])
    if declared := response.charset_encoding or (meta and meta[1].decode()):
        with suppress(LookupError, UnicodeError):
            # Pages that declare the older two use characters of the newest, as browsers allow.
            return data.decode("gb18030" if declared.lower() in ("gb2312", "gbk") else declared, "replace")
    return data.decode(encoding_of(data) or "utf-8", "replace")


def read(response: httpx.Response) -> tuple[str, str]:
    """The title and Markdown of a page or a file."""
    if is_html(response):
        return files.html_to_markdown(html_of(response))
    path = PurePosixPath(response.url.path)
    # The address of a download need not end like its file, nor need the server know the type.
    vague = outbound.media_type_of(response) in ("application/octet-stream", "text/plain")
    suffix = (
        (path.suffix if vague else "") or mimetypes.guess_extension(outbound.media_type_of(response)) or path.suffix
    )
    files.check(name := f"{path.stem or response.url.host}{suffix}", len(response.content))
    found = list(files.read_file(name, response.content))
    if failed := next((each for each in found if each.error), None):
        raise Problem(failed.error)
    return found[0].title if len(found) == 1 else path.stem, "\n\n".join(each.text for each in found)


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a" and (link := dict(attrs).get("href")):
            self.found.append(link)


def links_in(response: httpx.Response) -> list[str]:
    parser = _Links()
    try:
        parser.feed(html_of(response) if is_html(response) else "")
    except AssertionError:  # how the parser meets a malformed declaration
        raise Problem(_("The links of the page cannot be read.")) from None
    return parser.found
