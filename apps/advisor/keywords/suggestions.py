"""What the keyword tool gives."""

from typing import Literal, get_args

from pydantic import BaseModel, Field

from apps.phrases.period import Period

Kind = Literal["add", "raise", "lower", "exclude"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Source = Literal["title", "search_term", "keyword", "shared_word"]


class Suggestion(BaseModel):
    """Figures are the word's own, and null when it has no history or the reports lack the column."""

    kind: Kind
    word: str
    source: Source
    reason: str
    campaign: str = ""
    ad_group: str = ""
    bid: float | None = None
    step: float | None = Field(None, description="The change from its average click price to the bid, as a fraction.")
    cpc: float | None = None
    click_value: float | None = Field(None, description="The revenue expected of a click, after shrinkage.")
    impressions: float | None = None
    clicks: float | None = None
    spend: float | None = None
    orders: float | None = None
    revenue: float | None = None


class Suggested(BaseModel):
    title: str = ""
    names: list[str] = Field([], description="The plans and products that it keeps to.")
    products: list[str] = Field([], description="Those among them that are products.")
    period: Period | None = None
    currency: str = ""
    kinds: list[Kind]
    rows: list[Suggestion] = []
    found: dict[Kind, int] = Field({}, description="How many there are of each kind, listed or not.")
    keywords: int = Field(0, description="How many keywords were weighed.")
    search_terms: int = 0
    basis: list[str] = Field([], description="What the bids rest on.")
    gaps: list[str] = Field([], description="What the reports cannot show.")
