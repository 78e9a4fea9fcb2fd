"""One request to a tool's server, and what it answered. HTTP and JSON-RPC tools share this."""

import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote, unquote_plus, urlencode, urlsplit

import httpx
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.errors import Problem
from apps.core.outbound import client, media_type_of
from apps.core.secrets import without
from apps.core.tables.encoding import encoding_of
from apps.core.text import read_json, storable
from apps.tools.credentials import Credential
from apps.tools.definition import Definition
from apps.tools.demo.service import MOUNTS
from apps.tools.kinds.styles import as_text
from apps.tools.tool import ToolFailed, Unreadable

ACCEPT = {"Accept": "application/json, */*;q=0.8"}
TEXT_TYPE = re.compile(r"text/.*|.*[/+-](json|ndjson|xml|yaml|javascript|x-www-form-urlencoded)")
FILE_TYPE = re.compile(r"(image|audio|video|font)/.*|application/(pdf|zip|gzip)")
# Line breaks would begin another header.
NOT_IN_HEADER = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")
WORTH_RETRYING = (httpx.codes.REQUEST_TIMEOUT, httpx.codes.TOO_MANY_REQUESTS)


@dataclass
class Request:
    """Without the credential and the definition's own headers, which `exchange` adds."""

    method: str
    url: str
    headers: dict[str, str]
    body: bytes | None = None


def exchange(definition: Definition, request: Request, credential: Credential, seconds: float) -> httpx.Response:
    assert definition.remote, "Code has no server."
    framing = {name: value for name, value in request.headers.items() if is_framing(name, value)}
    headers = merged(ACCEPT, request.headers, definition.remote.headers, framing, credential.headers)
    with client(
        timeout=seconds,
        max_bytes=definition.limits.kilobytes * 1024,
        # A server may redirect after it has done the work.
        follow_redirects=not definition.writes_itself,
        default_encoding=encoding_of,
        mounts=MOUNTS,
    ) as web:
        url = with_query(request.url, credential.query)
        return web.request(request.method, url, headers=headers, content=request.body)


def is_framing(name: str, value: str) -> bool:
    """The type of a multipart body names its boundary, so nothing may replace it."""
    return name == "Content-Type" and "boundary=" in value


def with_query(url: str, added: dict[str, str]) -> str:
    parts = urlsplit(url)
    kept = [each for each in parts.query.split("&") if unquote_plus(each.partition("=")[0]) not in added]
    query = "&".join(filter(None, [*kept, urlencode(added, quote_via=quote)]))
    return parts._replace(query=query, fragment="").geturl()


def merged(*layers: dict[str, str]) -> httpx.Headers:
    """A later header replaces an earlier one, but cookies add up."""
    headers = httpx.Headers(encoding="utf-8")
    for name, value in (each for layer in layers for each in layer.items()):
        if NOT_IN_HEADER.search(value):
            raise Problem(_("The header %(name)s cannot hold line breaks or control characters.") % {"name": name})
        is_further_cookie = name.lower() == "cookie" and name in headers
        headers[name] = f"{value}; {headers[name]}" if is_further_cookie else value.strip(" \t")
    return headers


def content_of(response: httpx.Response) -> JsonValue:
    """JSON if it parses, whatever the server calls it, or else text. An empty body is null."""
    text, kind = response.text.removeprefix("\ufeff"), media_type_of(response) or "application/octet-stream"
    if text.strip() in ("", "null"):
        return None
    with suppress(ValueError):
        # Null would now be the word NaN or Infinity.
        value: JsonValue = read_json(text)
        if value is not None:
            return value
    if TEXT_TYPE.fullmatch(kind) or not (FILE_TYPE.fullmatch(kind) or "\0" in text or "\ufffd" in text):
        return storable(text)
    raise Unreadable(_("The server answered with a file (%(type)s), not with JSON or text.") % {"type": kind[:100]})


def is_transient(response: httpx.Response) -> bool:
    return response.is_server_error or response.status_code in WORTH_RETRYING


def failure(response: httpx.Response, credential: Credential) -> ToolFailed:
    facts = {"status": response.status_code, "said": ""}
    if response.has_redirect_location:
        message = _("The server answered %(status)d, a redirect. A tool that writes follows none: correct its address.")
        return Unreadable(message % facts)
    with suppress(ToolFailed):
        facts["said"] = quoted(content_of(response), credential)
    message = _("The server answered %(status)d: %(said)s") if facts["said"] else _("The server answered %(status)d.")
    return ToolFailed(message % facts, is_transient(response))


def quoted(said: JsonValue, credential: Credential) -> str:
    """A short piece of it. Shortened first, it could end in half a secret."""
    return "" if said is None else without(as_text(credential.masked(said)))
