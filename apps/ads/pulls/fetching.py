"""Getting a pull's report as a file, which the ordinary import then reads."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from decimal import Decimal
from email.message import Message
from typing import IO, Any
from urllib.parse import quote

from django.utils.translation import gettext as _

from apps.ads.pulls.forms import SECRET_MARK
from apps.ads.pulls.window import query_with_dates, with_dates
from apps.core import outbound
from apps.core.errors import Problem
from apps.core.tables.archives import MAX_BYTES
from apps.phrases.period import Period

SECONDS = 300
NOT_A_TABLE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<!doctype html|<html|\[?\s*\{\s*\")", re.IGNORECASE)


def download(settings: Mapping[str, Any], window: Period, file: IO[bytes], alive: Callable[[], None]) -> str:
    """Return the name that the server gives the file, if any, since that can be all that states its period."""
    login, secret = settings["login"], settings.get("password", "")
    url = with_dates(settings["url"], window).replace(SECRET_MARK, quote(secret, safe=""))
    headers = {"bearer": {"Authorization": f"Bearer {secret}"}, "header": {settings["header"]: secret}}.get(login)
    auth = (settings["user"], secret) if login == "basic" else None
    with (
        outbound.client(timeout=SECONDS, headers=headers, max_bytes=MAX_BYTES, auth=auth) as client,
        client.stream("GET", url) as response,
    ):
        if response.status_code in (401, 403):
            raise Problem(_("The server refused the credentials (%(status)d).") % {"status": response.status_code})
        if response.status_code != 200:
            raise Problem(_("The server answered %(status)d, with no report.") % {"status": response.status_code})
        for chunk in response.iter_bytes():
            alive()
            file.write(chunk)
    file.seek(0)
    if not (opening := file.read(200)):
        raise Problem(_("The server sent an empty file."))
    if NOT_A_TABLE.match(opening):
        raise Problem(_("The server sent a web page or JSON, not a report file. It may want a log-in."))
    said = Message()
    said["Content-Disposition"] = response.headers.get("Content-Disposition", "")
    return said.get_filename("")


def run_query(settings: Mapping[str, Any], window: Period, file: IO[bytes]) -> None:
    # Imported here, to keep the drivers out of every start.
    from apps.core.outbound.databases import rows_of

    rows = rows_of({**settings, "query": query_with_dates(settings["query"], window)})
    if not rows:
        raise Problem(_("The query gave no rows."))
    text = io.StringIO()
    # Sorted, so that the same rows make the same file in whatever order the database gives them.
    csv.writer(text).writerows([list(rows[0]), *sorted([*map(cell, row.values())] for row in rows)])
    file.write(text.getvalue().encode("utf-8-sig"))


def cell(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime():
            return value.date().isoformat()
        case float() | Decimal():
            return f"{Decimal(str(value)):f}"
        case bytes():
            return value.decode(errors="replace")
        case _:
            return str(value)
