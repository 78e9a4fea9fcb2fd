"""A diagnosis, with every figure that its card shows."""

from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, Field

from apps.ads.vocabulary import Dimension, Metric
from apps.phrases.period import Period

Direction = Literal["up", "down"]
Factor = Metric | Literal["mix"]
State = Literal["running", "started", "stopped"]
MIX: Literal["mix"] = "mix"


class Part(BaseModel):
    """What one factor of one plan added to the change."""

    campaign: str
    campaign_id: int | None = None
    factor: Factor
    per: Metric | None = Field(None, description="The column that the factor is divided by, or that mix is a share of.")
    contribution: float
    # The factor in its own plan.
    before: float | None = None
    after: float | None = None
    real: bool = Field(False, description="It moved beyond its usual noise, allowing for how many were looked at.")
    state: State = "running"


class Trend(BaseModel):
    days: list[date]
    values: list[float | None]


class Detail(BaseModel):
    """A product or keyword within a cause."""

    dimension: Dimension
    name: str
    before: float | None
    after: float | None
    share: float = Field(description="Of the change among its kind.")


class Cause(Part):
    """A real move, with its evidence."""

    harmful: bool | None = Field(description="Null when neither way is bad, as with spend.")
    share: float | None = Field(description="Of the whole change; null when the total did not really move.")
    shared: bool = Field(False, description="The factor moved in many plans, so this is their sum and not a row.")
    began: date | None = None
    unsettled: bool = Field(False, description="It shows only in the last days, whose sales are still being counted.")
    is_new: bool = Field(False, description="The period holds some of the plan's first three days.")
    # Of mix: the metric in this plan and in all of them, over both periods.
    own_level: float | None = None
    whole_level: float | None = None
    restored: float | None = Field(None, description="The metric, were this factor alone back where it was.")
    revenue_at_stake: float | None = Field(None, description="The revenue a day that this would add.")
    details: list[Detail] = []
    # Of the details: what they measure, and the kinds that all moved alike.
    detail_metric: Metric | None = None
    spread_over: list[Dimension] = []
    trend: Trend | None = None


class Evidence(BaseModel):
    metric: Metric
    before: float | None
    after: float | None
    change_rate: float | None


class Caveat(BaseModel):
    kind: Literal["sale", "gap", "idle", "today", "unfinished", "attribution", "partial", "undated", "short"]
    name: str = ""
    period: Period | None = None
    days: int = 0


class Diagnosis(BaseModel):
    metric: Metric
    significant: bool = Field(description="The total, or the first row's factor in its plan, moved beyond its noise.")
    rows: list[Part] = Field(description="They add up to the change. The one that explains most comes first.")
    period: Period
    against: Period
    scope: str = Field("", description="The plan, product or keyword asked about; blank for the account.")
    by: Dimension | None = Field(None, description="What the rows' `campaign` is.")
    currency: str = ""
    asked: Direction | None = None
    days: tuple[int, int] = Field(description="Days of data in the earlier period and in this one.")
    per_day: bool = Field(False, description="The periods differ in length, so sums are daily averages.")
    before: float | None
    after: float | None
    change: float | None
    change_rate: float | None
    total_is_real: bool
    usual_swing: float | None = Field(None, description="The share by which the total moves by chance.")
    back_to: float | None = Field(None, description="The usual level, when the earlier period was the unusual one.")
    # What the metric rests on in each period, when that is too little to tell much.
    few: Evidence | None = None
    began: date | None = None
    factors: dict[Factor, float] = Field({}, description="The rows, summed by factor.")
    causes: list[Cause] = []
    evidence: list[Evidence] = []
    trend: Trend | None = None
    caveats: list[Caveat] = []
    missing: list[Metric] = Field([], description="Columns that would have split the change further.")
    unreported: list[Dimension] = Field([], description="Reports that would have allowed a closer look.")


SCHEMA: dict[str, Any] = Diagnosis.model_json_schema(mode="serialization")
