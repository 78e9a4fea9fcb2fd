"""Ad platforms' export files, read into exact sums. Nothing here touches the database."""

from apps.ads.reports.choices import FIELDS, BadCell, Choices, NeedsChoice, NeedsMapping, header_signature
from apps.ads.reports.report import LeftOut, Named, ReadReport, Row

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
    "header_signature",
]
