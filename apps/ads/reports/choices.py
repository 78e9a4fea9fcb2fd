"""What a user can tell us about a file, and the errors that ask for it."""

import hashlib
from collections.abc import Iterable
from typing import Literal

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, ConfigDict, Field, field_validator

from apps.ads.vocabulary import ENTITY_DIMENSIONS, SUMS, Dimension
from apps.core.errors import Problem
from apps.core.text import fold, storable
from apps.phrases.period import Period

# Every field that a column can be mapped to, with its label, in the order of the mapping form.
FIELDS: dict[str, str | Promise] = {
    "date": Dimension.DATE.label,
    "week": Dimension.WEEK.label,
    "month": Dimension.MONTH.label,
    "start": gettext_lazy("First day"),
    "end": gettext_lazy("Last day"),
    **{dimension.value: dimension.label for dimension in ENTITY_DIMENSIONS},
    "campaign_id": gettext_lazy("Campaign ID"),
    "ad_group_id": gettext_lazy("Ad group ID"),
    "product_id": gettext_lazy("Product ID"),
    "audience_id": gettext_lazy("Audience ID"),
    "creative_id": gettext_lazy("Creative ID"),
    **{metric.value: metric.label for metric in SUMS},
    "currency": gettext_lazy("Currency"),
}

Choice = Literal["date_order", "decimal_mark"]


class Choices(BaseModel):
    """The order of dates, the decimal mark and the period only settle what the file itself leaves open."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # Header signature -> field -> header.
    mappings: dict[str, dict[str, str]] = {}
    date_order: Literal["day_first", "month_first"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    period: Period | None = None
    currency: str = Field(default="", pattern="^([A-Z]{3})?$")

    @field_validator("mappings")
    @classmethod
    def known_fields(cls, mappings: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
        for mapping in mappings.values():
            if unknown := sorted(mapping.keys() - FIELDS.keys()):
                raise ValueError(_("A column cannot be mapped to “%(field)s”.") % {"field": unknown[0]})
        return mappings


def header_signature(headers: Iterable[str]) -> str:
    """The same for every file with these columns, whatever their order, letter case or width."""
    names = sorted({fold(storable(header)) for header in headers} - {""})
    return hashlib.sha256("\n".join(names).encode()).hexdigest()[:32]


class NeedsMapping(Problem):
    """Read again with `Choices(mappings={signature: {field: header}})`."""

    def __init__(
        self, message: str, *, table: str, headers: list[str], samples: list[list[str]], guess: dict[str, str]
    ) -> None:
        super().__init__(message)
        self.table = table
        self.signature = header_signature(headers)
        self.headers = headers
        self.samples = samples
        self.guess = guess


class NeedsChoice(Problem):
    """Read again with the field of `Choices` that `choice` names."""

    def __init__(self, message: str, *, choice: Choice, options: dict[str, str]) -> None:
        super().__init__(message)
        self.choice = choice
        # Value -> label.
        self.options = options


class BadCell(Problem):
    def __init__(self, table: str, row: int, column: str, value: str, fault: str) -> None:
        shown = storable(value if len(value) <= 60 else value[:60] + "…")
        message = (
            _("%(table)s, row %(row)d, column “%(column)s”: “%(value)s” %(fault)s")
            if value
            else _("%(table)s, row %(row)d, column “%(column)s”: the cell %(fault)s")
        )
        super().__init__(message % {"table": table, "row": row, "column": column, "value": shown, "fault": fault})
        self.row = row
        self.column = column
