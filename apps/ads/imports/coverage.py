"""Which days each cut of an account covers, for people to see what is missing."""

from datetime import date, timedelta
from itertools import groupby

from pydantic import BaseModel

from apps.ads.imports.figures import cut_dimensions
from apps.ads.models import AdAccount, Report
from apps.ads.vocabulary import SUMS


class Coverage(BaseModel):
    dimensions: list[str]
    daily: bool
    metrics: list[str]
    # Empty when the cut's files state no period.
    periods: list[tuple[date, date]]
    rows: int
    partial: bool


def coverage(account: AdAccount) -> list[Coverage]:
    reports = [
        report
        for report in account.reports.order_by("cut", "start")
        if report.daily or not report.rows or report.rows > report.replaced_rows
    ]
    cuts = [of_cut(list(group)) for _cut, group in groupby(reports, lambda report: report.cut)]
    return sorted(cuts, key=lambda cut: len(cut.dimensions))


def of_cut(reports: list[Report]) -> Coverage:
    periods: list[tuple[date, date]] = []
    for start, end in dict.fromkeys((report.start, report.end) for report in reports if report.start and report.end):
        if reports[0].daily and periods and start - periods[-1][1] <= timedelta(days=1):
            periods[-1] = periods[-1][0], max(periods[-1][1], end)
        else:
            periods.append((start, end))
    return Coverage(
        dimensions=cut_dimensions(reports[0].dimensions),
        daily=reports[0].daily,
        metrics=[metric.value for metric in SUMS if any(metric in report.metrics for report in reports)],
        periods=periods,
        rows=sum(report.rows - report.replaced_rows for report in reports),
        partial=any(report.partial for report in reports),
    )
