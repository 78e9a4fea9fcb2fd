"""The campaign, product or keyword of each row."""

import re
import unicodedata
from collections import defaultdict
from datetime import date

from django.utils.translation import gettext as _

from apps.ads.reports.body import Body
from apps.ads.reports.dates import Span
from apps.ads.reports.numbers import BLANKS, DASHES
from apps.ads.reports.report import Named
from apps.ads.vocabulary import Dimension
from apps.core.tables import Cell, cell_text

NO_NAME = "—"
MAX_LENGTH = 500
# Excel shows a long number as 7.03E+10, and saves what it shows.
ROUNDED = re.compile(r"\d(?:[.,]\d+)?e\+?\d+", re.IGNORECASE)
# Formatted as a number instead, it keeps fifteen digits and pads them with zeros.
PADDED = re.compile(r"\d{15}0+")
DRESSED = re.compile(r"(\d{1,3}(?:[,. ]\d{3})+|\d+)(?:[.,]0+)?")


def entity_column(body: Body, dimension: Dimension, spans: list[Span | None], warnings: list[str]) -> list[Named]:
    id_field = f"{dimension}_id"
    names = {cell: name_in(text) for cell, text in texts_of(body, dimension).items()}
    if id_field not in body.cells:
        by_name = {cell: Named("", name or NO_NAME) for cell, name in names.items()}
        return list(map(by_name.__getitem__, body.cells[dimension]))

    ids = {cell: id_in(text) for cell, text in texts_of(body, id_field).items()}
    id_cells = body.cells[id_field]
    name_cells = body.cells.get(dimension) or [""] * len(id_cells)
    pairs = {pair: Named(ids[pair[0]], names.get(pair[1], "")) for pair in set(zip(id_cells, name_cells, strict=True))}
    known: dict[str, set[str]] = defaultdict(set)
    for external_id, name in pairs.values():
        if external_id and name:
            known[external_id].add(name)

    ruined = {each for each in ids.values() if ROUNDED.fullmatch(each)}
    ruined |= {each for each, called in known.items() if len(called) > 1 and PADDED.fullmatch(each)}
    if unnamed := {pair[0] for pair, each in pairs.items() if each.external_id in ruined and not each.name}:
        raise body.bad_cell(id_field, unnamed, _("is an id that a spreadsheet has rounded. Upload the original file."))
    if ruined:
        message = _("A spreadsheet has rounded ids in “%(column)s”, so those rows are told apart by name.")
        warnings.append(message % {"column": body.layout.header(id_field).text})

    newest = {external_id: min(called) for external_id, called in known.items()}
    if any(len(called) > 1 for called in known.values()):
        newest |= newest_names([pairs[pair] for pair in zip(id_cells, name_cells, strict=True)], spans)
    for pair, (external_id, name) in pairs.items():
        if external_id and external_id not in ruined:
            pairs[pair] = Named(external_id, newest.get(external_id, external_id))
        else:
            pairs[pair] = Named("", name or NO_NAME)
    return list(map(pairs.__getitem__, zip(id_cells, name_cells, strict=True)))


def texts_of(body: Body, field: str) -> dict[Cell, str]:
    texts = {cell: cell_text(cell) for cell in body.distinct.get(field, ())}
    if long := {cell for cell, text in texts.items() if len(text) > MAX_LENGTH}:
        raise body.bad_cell(field, long, _("is longer than %(limit)d characters.") % {"limit": MAX_LENGTH})
    return texts


def name_in(text: str) -> str:
    return "" if text in DASHES else unicodedata.normalize("NFC", " ".join(text.split()))


def id_in(text: str) -> str:
    # Microsoft wraps ids in brackets, and others put an apostrophe first, to keep Excel off them.
    text = unicodedata.normalize("NFKC", text).strip("'[]")
    if dressed := DRESSED.fullmatch(text):
        text = re.sub(r"\D", "", dressed[1])
    return "" if text == "0" or text.lower() in BLANKS else text


def newest_names(entities: list[Named], spans: list[Span | None]) -> dict[str, str]:
    latest: dict[str, tuple[date, str]] = {}
    for (external_id, name), span in zip(entities, spans, strict=True):
        day = span.end if span else date.min
        if name and (external_id not in latest or day >= latest[external_id][0]):
            latest[external_id] = (day, name)
    return {external_id: name for external_id, (_day, name) in latest.items()}
