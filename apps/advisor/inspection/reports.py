"""Findings, gaps and rules as the API and the tools give them."""

from datetime import date, datetime
from typing import Self
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from apps.ads.models import AdAccount
from apps.advisor.inspection.models import Finding, State
from apps.advisor.inspection.signs import Gap, Kind, Lack, Sign
from apps.advisor.inspection.words import gap_words


class FindingItem(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    account_id: UUID
    kind: Kind
    state: State
    sign: Sign = Field(description="The figures behind it.")
    stake: float = Field(description="Money a day, in the account's currency.")
    currency: str
    title: str
    text: str
    action: str
    question: str = Field(description="Sent to /ask, it gives the diagnosis.")
    opened_at: datetime
    closed_at: datetime | None
    muted_until: datetime | None


class GapItem(BaseModel):
    lack: Lack
    text: str
    # The page that mends it, if one does.
    label: str = ""
    url: str = ""

    @classmethod
    def of(cls, gap: Gap, account: AdAccount) -> Self:
        upload = _("Upload a report"), "ads:account"
        label, page = {
            Lack.TARGET: (_("Set a target ROI"), "ads:settings"),
            Lack.BUDGETS: (_("Set budgets"), "ads:plans"),
            Lack.SALE: (_("See the calendar of sales"), "ads:calendar"),
            **dict.fromkeys((Lack.REPORTS, Lack.DAYS, Lack.HISTORY, Lack.COLUMN), upload),
        }.get(gap.lack, ("", ""))
        return cls(lack=gap.lack, text=gap_words(gap), label=label, url=page and reverse(page, args=[account.id]))


class Report(BaseModel):
    until: date | None = Field(description="The last day that was inspected.")
    currency: str
    count: int
    muted: int
    findings: list[FindingItem]
    gaps: list[GapItem] = Field(description="What was not checked, or was allowed for.")

    @classmethod
    def of(cls, account: AdAccount, until: date | None, findings: list[Finding], gaps: list[Gap]) -> Self:
        shown = [FindingItem.model_validate(each) for each in findings if not each.is_muted]
        return cls(
            until=until,
            currency=account.currency,
            count=len(shown),
            muted=len(findings) - len(shown),
            findings=shown,
            gaps=[GapItem.of(gap, account) for gap in gaps],
        )


class RuleItem(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    account_id: UUID
    number: int
    text: str
    reading: str = Field(description="How the text was read.")
    paused: bool
    holds: bool | None = Field(description="On the reports' last day. Null if they cannot tell, or it is paused.")
    standing: str
