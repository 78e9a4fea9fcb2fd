"""What a file is. Its content decides where it can, since names are often wrong."""

import io
import re
from pathlib import PurePosixPath
from zipfile import ZipFile

from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.tables.archives import ZIP_MARKS, damaged, locked
from apps.core.tables.reading import XLS_MARK

# What a file with each ending is, if it turns out to hold text. Platforms name tab-separated text .xls.
TEXTS = {
    **dict.fromkeys((".csv", ".tsv", ".xls"), "delimited"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm"), "html"),
    ".txt": "text",
}
SUFFIXES = {*TEXTS, ".pdf", ".docx", ".pptx", ".xlsx", ".xlsm", ".zip"}
OFFICE_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": "workbook"}
WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)


def suffix_of(name: str) -> str:
    return PurePosixPath(name.strip()).suffix.lower()


def check_name(name: str) -> None:
    if suffix_of(name) in (".doc", ".ppt", ".wps", ".dps"):
        raise outdated(name)
    if suffix_of(name) not in SUFFIXES:
        raise unknown(name)


def kind_of(name: str, data: bytes) -> str:
    suffix = suffix_of(name)
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        return "pdf"
    if data.startswith(ZIP_MARKS):
        folders = {part.partition("/")[0] for part in ZipFile(io.BytesIO(data)).namelist()}
        if kind := next((kind for folder, kind in OFFICE_FOLDERS.items() if folder in folders), ""):
            return kind
        raise unknown(name)
    if data.startswith(XLS_MARK):
        if has_stream(data, "EncryptedPackage"):
            raise locked(name)
        if suffix != ".xls" and (has_stream(data, "WordDocument") or has_stream(data, "PowerPoint Document")):
            raise outdated(name)
        return "workbook"
    # A web page named .pdf is more likely a log-in page that was downloaded in its place.
    if suffix not in TEXTS:
        raise damaged(name)
    return "html" if WEB_PAGE.match(data) or (suffix == ".xls" and b"<table" in data[:1024].lower()) else TEXTS[suffix]


def has_stream(data: bytes, name: str) -> bool:
    return name.encode("utf-16-le") in data


def unknown(name: str) -> Problem:
    return Problem(
        _("%(name)s is not of a kind that can be read. Upload PDF, DOCX, PPTX, XLSX, CSV, Markdown, HTML, text or ZIP.")
        % {"name": name}
    )


def outdated(name: str) -> Problem:
    return Problem(_("%(name)s is in an old Office format. Save it as DOCX or PPTX.") % {"name": name})
