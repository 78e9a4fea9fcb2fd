"""Everything that a briefing shows, as data."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from apps.ads.vocabulary import Metric
from apps.phrases.period import Period

Edition = Literal["morning", "evening", "weekly"]
Number = int | float


class KeyFigure(BaseModel):
    metric: Metric
    value: Number | None
    previous: Number | None = None
    change_rate: float | None = None
    # Of one day: the daily mean of the seven before it, or their ratio.
    usual: Number | None = None


class Mover(BaseModel):
    name: str
    metric: Metric
    value: Number
    previous: Number
    change: Number


class Day(BaseModel):
    day: date
    figures: dict[Metric, Number | None]


class Sale(BaseModel):
    name: str
    period: Period


class OpenFinding(BaseModel):
    title: str
    # The halves of the title, so that findings of one fault can share a line. A rule's has none.
    subject: str = ""
    fault: str = ""
    evidence: str
    action: str
    stake: float
    stake_words: str
    question: str


class Digest(BaseModel):
    kind: Edition
    today: date
    currency: str
    has_reports: bool
    # The last day with daily figures of the whole account.
    until: date | None = None
    # The figures end before the period that it should cover. `period` is then the latest there is.
    is_stale: bool = False
    period: Period | None = None
    days_covered: int = 0
    against: Period | None = None
    figures: list[KeyFigure] = []
    # So few that revenue and ROI move by whoever happened to buy. They then have no rate of change.
    has_few_orders: bool = False
    target_roi: float | None = None
    movers: list[Mover] = []
    trend: list[Day] = []
    sales: list[Sale] = []
    is_inspected: bool = False
    findings: list[OpenFinding] = []
    finding_count: int = 0

    def figure(self, metric: Metric) -> KeyFigure | None:
        return next((each for each in self.figures if each.metric == metric), None)
