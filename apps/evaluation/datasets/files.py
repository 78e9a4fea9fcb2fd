"""Importing a file, and exporting a version in a form that can be imported again."""

from typing import IO

from django.db import transaction
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.core.sheets import Heading, Sheet, download, file_name
from apps.evaluation.datasets import actions
from apps.evaluation.datasets.columns import LABELS, dumped, text_of
from apps.evaluation.datasets.entries import Directory, items_of
from apps.evaluation.datasets.models import Dataset, DatasetVersion
from apps.evaluation.datasets.reading import Reading, read

FORMATS = ("xlsx", "csv", "jsonl")
LONGEST_CELL = 32_767


def import_file(
    by: actions.By, dataset: Dataset, name: str, file: IO[bytes], replace: bool = False
) -> tuple[DatasetVersion | None, Reading]:
    """All of it or nothing. There is no version when it changed nothing."""
    reading = read(name, file)
    with transaction.atomic():
        actions.lock(dataset)
        before, items = dataset.number, items_of(reading.entries, dataset, reading.errors)
        version = actions.change(by, dataset, items, replace=replace, source=name)
    return version if version.number > before else None, reading


def export(version: DatasetVersion, kind: str) -> HttpResponse:
    if kind not in FORMATS:
        raise Problem(_("A dataset can be exported as xlsx, csv or jsonl."))
    directory = Directory()
    entries = [
        directory.entry_of(each, masked=True).model_dump(mode="json", exclude_defaults=True) for each in version.items
    ]
    if kind == "jsonl":
        lines = (dumped({name: entry[name] for name in LABELS if name in entry}) + "\n" for entry in entries)
        response = HttpResponse("".join(lines), content_type="application/jsonl; charset=utf-8")
        response["Content-Disposition"] = str(content_disposition_header(True, f"{file_name(str(version))}.jsonl"))
        return response
    rows = [[text_of(name, entry.get(name)) for name in LABELS] for entry in entries]
    if any(len(cell) > LONGEST_CELL for row in rows for cell in row):
        raise Problem(_("An item is too long for a spreadsheet's cell. Export it as JSONL."))
    return download(Sheet([Heading(str(each)) for each in LABELS.values()], rows), str(version), kind)
