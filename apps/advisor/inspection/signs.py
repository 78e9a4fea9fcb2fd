"""What a check sees, as figures. The words are made when it is shown, in the reader's language."""

from datetime import date

from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from apps.ads.vocabulary import Dimension, Metric


class Kind(models.TextChoices):
    STOPPED = "stopped", _("Delivery stopped")
    NO_ORDERS = "no_orders", _("Spend without orders")
    DEAR_CLICKS = "dear_clicks", _("Dearer clicks")
    FADING_CTR = "fading_ctr", _("Fading click rate")
    DROP = "drop", _("Sudden drop")
    SPIKE = "spike", _("Spike")
    LOW_ROI = "low_roi", _("ROI under target")
    BUDGET = "budget", _("Budget running out")
    STALE = "stale", _("Stale data")
    RULE = "rule", _("Your rule")


class Lack(models.TextChoices):
    """Why a check could not be made."""

    REPORTS = "reports"
    DAYS = "days"
    HISTORY = "history"
    TARGET = "target"
    BUDGETS = "budgets"
    COLUMN = "column"
    SALE = "sale"
    NEW_PLANS = "new_plans"
    ATTRIBUTION = "attribution"


class Gap(BaseModel):
    lack: Lack
    # The columns, sales or plans concerned.
    names: list[str] = []


class Sign(BaseModel):
    kind: Kind
    since: date
    until: date
    # Money a day, in the account's currency.
    stake: float = 0
    # The plan. A sign of the whole account has none, and may list the plans that show it.
    entity: int | None = None
    name: str = ""
    # How a question names it, which for namesakes is by id.
    mention: str = ""
    dimension: Dimension | None = None
    names: list[str] = []
    count: int = 0
    metric: Metric = Metric.SPEND
    value: float | None = None
    # What the value is judged against: its usual level, the target or the budget.
    usual: float | None = None
    # Other signs of the same fault.
    also: list["Sign"] = []

    @property
    def rose(self) -> bool:
        return (self.value or 0) > (self.usual or 0)

    @property
    def fault(self) -> str:
        """The same on each day that the fault lasts."""
        return f"{self.kind}:{self.metric}"

    @property
    def key(self) -> str:
        return f"{self.fault}:{self.entity or ''}"
