"""What an import understood, and what it still has to ask."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from django.db.models import Count, F, Max, Min, Sum
from django.utils.translation import gettext as _
from pydantic import BaseModel

from apps.ads.imports.figures import cut_dimensions
from apps.ads.models import Figure, Import, ImportState, ReplacedFigure, Report
from apps.ads.reports import ReadReport
from apps.core.errors import Problem


class LeftOutRows(BaseModel):
    reason: str
    rows: int
    first: list[int]


class Table(BaseModel):
    name: str
    dimensions: list[str]
    daily: bool
    start: date | None
    end: date | None
    partial: bool
    rows: int
    totals: dict[str, float]
    left_out: list[LeftOutRows]
    columns: dict[str, str]


class Replaced(BaseModel):
    rows: int
    spend: float | None
    start: date | None
    end: date | None


class Summary(BaseModel):
    """`totals` are of the file's coarsest cut, since its other cuts are the same money."""

    totals: dict[str, float]
    warnings: list[str]
    platform: str
    currency: str
    # What its signs allow: $ does not say which dollar, but rules out CNY. Empty when the file shows none.
    possible_currencies: list[str] = []
    start: date | None
    end: date | None
    rows: int
    replaced: Replaced
    tables: list[Table]


class Question(BaseModel):
    """`account` is answered by moving the file to a new account, and the others with a field of `Choices`."""

    kind: Literal["mappings", "date_order", "decimal_mark", "period", "account"]
    text: str
    # Value -> label.
    options: dict[str, str] = {}
    table: str = ""
    signature: str = ""
    headers: list[str] = []
    samples: list[list[str]] = []
    guess: dict[str, str] = {}


def open_question(source: Import) -> Question | None:
    if source.state == ImportState.ASKING:
        return Question.model_validate(source.question)
    if source.state == ImportState.IMPORTED:
        tables = Summary.model_validate(source.summary).tables
        if any(table.rows and table.start is None for table in tables):
            return Question(kind="period", text=_("Say which days the file covers, to ask about them by date."))
    return None


def summarise(reads: Sequence[ReadReport], reports: dict[int, Report]) -> Summary:
    replaced = ReplacedFigure.objects.filter(replaced_by__in=reports.values())
    warnings = [warning for read in reads for warning in read.warnings]
    if len({report.cut for report in reports.values()}) > 1:
        warnings.append(_("The file holds several cuts of the same money. Its totals are those of the coarsest."))
    if replaced.filter(report__source=F("replaced_by__source")).exists():
        warnings.append(_("Tables in this file overlap. Where they do, the later table counts."))
    if replaced.filter(report__daily=False).exists():
        warnings.append(
            _("Figures without daily dates cannot be split, so earlier ones that overlap these were replaced whole.")
        )
    days = {"start": Min("start"), "end": Max("end")}
    return Summary(
        totals=totals(reads, reports),
        warnings=list(dict.fromkeys(warnings)),
        platform=max((read.platform for read in reads), default=""),
        currency=max((read.currency for read in reads), default=""),
        possible_currencies=sorted(currencies_allowed(reads)),
        start=min((read.start for read in reads if read.start), default=None),
        end=max((read.end for read in reads if read.end), default=None),
        rows=sum(len(read.rows) for read in reads),
        replaced=Replaced(**replaced.aggregate(rows=Count("*"), spend=Sum("spend"), **days)),
        tables=[describe(read) for read in reads],
    )


def currencies_allowed(reads: Sequence[ReadReport]) -> frozenset[str]:
    shown = [read.possible_currencies for read in reads if read.possible_currencies]
    allowed = frozenset.intersection(*shown) if shown else frozenset()
    if shown and not allowed:
        raise Problem(_("This file mixes currencies. Upload each report to an account of its own."))
    return allowed


def totals(reads: Sequence[ReadReport], reports: dict[int, Report]) -> dict[str, float]:
    if not reports:
        return {metric.value: 0 for read in reads for metric in read.metrics}
    coarsest = min(
        reports.values(),
        key=lambda report: (not report.rows, report.partial, len(cut_dimensions(report.dimensions)), not report.daily),
    )
    cut = [report for report in reports.values() if report.cut == coarsest.cut]
    if len(cut) == 1:
        return describe(reads[coarsest.position]).totals
    # Tables of one cut may overlap, so leave out what the file replaced in itself, but not what later uploads did.
    sums = {metric: Sum(metric, default=0) for report in cut for metric in report.metrics}
    in_force = Figure.objects.filter(report__in=cut).aggregate(**sums)
    outdated = ReplacedFigure.objects.filter(report__in=cut).exclude(replaced_by__in=cut).aggregate(**sums)
    return {metric: float(in_force[metric] + outdated[metric]) for metric in sums}


def describe(read: ReadReport) -> Table:
    return Table(
        name=read.table,
        dimensions=[dimension.value for dimension in read.dimensions],
        daily=read.daily,
        start=read.start,
        end=read.end,
        partial=read.partial,
        rows=len(read.rows),
        totals={metric.value: float(total) for metric, total in read.totals.items()},
        left_out=[LeftOutRows(reason=each.reason, rows=each.rows, first=list(each.first)) for each in read.left_out],
        columns=read.columns,
    )
