"""Ad platforms' export files, read into exact sums. Nothing here touches the database."""

from apps.ads.reports.choices import FIELDS, BadCell, Choices, NeedsChoice, NeedsMapping, header_signature
from apps.ads.reports.platforms import platform_label
from apps.ads.reports.reading import read_reports
from apps.ads.reports.report import LeftOut, Named, ReadReport, Row
from apps.core.tables import check_size

__all__ = [
    "FIELDS",
    "BadCell",
    "Choices",
    "LeftOut",
    "Named",
    "NeedsChoice",
    "NeedsMapping",
    "ReadReport",
    "Row",
    "check_size",
    "header_signature",
    "platform_label",
    "read_reports",
]
