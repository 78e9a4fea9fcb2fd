import io
from datetime import date

from apps.ads.reports import Choices, read_reports


def read_all(content, name="report.csv", **choices):
    data = content.encode() if isinstance(content, str) else content
    return read_reports(name, io.BytesIO(data), Choices(**choices))


def read(content, name="report.csv", **choices):
    [report] = read_all(content, name, **choices)
    return report


def listed(report):
    """Each row's names and its first figure."""
    return [(*(entity.name for entity in row.entities), row.values[0]) for row in report.rows]


def may(day):
    return date(2026, 5, day)
