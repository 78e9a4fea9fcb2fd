"""Composing copy from patterns, and checking any copy."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from apps.advisor.copy.facts import product_in
from apps.advisor.copy.patterns import Style, candidates, in_rounds
from apps.advisor.copy.placements import ANYWHERE, KINDS, Kind, Limit, placements
from apps.advisor.copy.screen.checking import Flag, Screen
from apps.advisor.copy.sources import keywords_for
from apps.advisor.copy.terms.reading import screen_for
from apps.core.errors import Problem
from apps.tools.agents import ADVISOR
from apps.tools.tool import Context, built_in

COMPOSE_TOOL, CHECK_TOOL = "compose_ad_copy", "check_ad_copy"
MAX_TEXT, MAX_FACTS = 1000, 3000  # characters
MAX_COUNT, MAX_LINES, MAX_AVOIDED = 15, 50, 120  # lines


def known_placement(key: str) -> str:
    if key and key not in placements():
        raise ValueError(f"must be one of {', '.join(placements())}")
    return key


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT)]
Texts = Annotated[list[Text], Field(min_length=1, max_length=MAX_LINES)]
Facts = Annotated[str, Field(max_length=MAX_FACTS)]
PlacementKey = Annotated[str, AfterValidator(known_placement), Field(examples=["google", "wanxiangtai"])]


class Brief(BaseModel):
    model_config = ConfigDict(extra="forbid")

    facts: Facts = Field(description="The product's name first, then what is true of it.")
    placement: PlacementKey = ""
    counts: dict[Kind, Annotated[int, Field(ge=1, le=MAX_COUNT)]] = {"title": 5, "point": 3}
    lengths: dict[Kind, Limit] = Field({}, description="These hold as well as the placement's.")
    style: Style | None = None
    # Only a model can heed these two.
    language: Literal["", "zh", "en"] = ""
    tone: str = Field("", max_length=100)
    avoid: list[Text] = Field([], max_length=MAX_AVOIDED)

    def limits(self, kind: Kind) -> list[Limit]:
        """The one to show comes first."""
        stated = [self.lengths[kind]] if kind in self.lengths else []
        if self.placement:
            return [*stated, placements()[self.placement].limit(kind)]
        return stated or [ANYWHERE.limit(kind)]

    def admits(self, kind: Kind, text: str) -> bool:
        return all(limit.admits(text) for limit in self.limits(kind))


class Written(BaseModel):
    text: str
    kind: Kind
    style: Style
    by: Literal["patterns", "model"]
    size: int
    most: int


class Batch(BaseModel):
    product: str
    language: str
    # How many facts there are, besides the name.
    fact_count: int
    placement: str
    limits: dict[Kind, list[Limit]]
    keywords: list[str]
    # Restricted words among the facts, which no line repeats.
    left_out: list[Flag]
    lines: list[Written]


class CheckedLine(BaseModel):
    text: str
    flags: list[Flag]
    # As a title of the placement, if one was named.
    size: int | None = None
    most: int | None = None


class Checked(BaseModel):
    lines: list[CheckedLine]


def written(brief: Brief, kind: Kind, style: Style, text: str, by: Literal["patterns", "model"]) -> Written:
    limit = brief.limits(kind)[0]
    return Written(text=text, kind=kind, style=style, by=by, size=limit.size(text), most=limit.most)


@built_in(COMPOSE_TOOL, gettext_lazy("Composing ad copy"), tags=[ADVISOR], title=gettext_lazy("Ad copy writer"))
def compose_ad_copy(context: Context, brief: Brief) -> Batch:
    """Ad titles and selling points, composed by pattern from the given facts, within a placement's length."""
    screen = screen_for(brief.facts)
    product = product_in(brief.facts, screen)
    if not product.name:
        raise Problem(_("Say what the product is, in words that an ad may use."))
    keywords, used = keywords_for(context, product, screen), set(brief.avoid)
    lines: list[Written] = []
    for kind in KINDS:
        others = [each for each in keywords if each.casefold() != product.name.casefold()]
        styles = candidates(product, others, kind)
        if brief.style and styles.get(brief.style):
            styles = {brief.style: styles[brief.style]}
        fitting = {style: [each for each in texts if brief.admits(kind, each)] for style, texts in styles.items()}
        chosen = islice(passing(fitting, screen, used), brief.counts.get(kind, 0))
        lines += [written(brief, kind, style, text, "patterns") for style, text in chosen]
    return Batch(
        product=product.name,
        language=product.language,
        fact_count=len(product.points + product.offers),
        placement=brief.placement,
        limits={kind: brief.limits(kind) for kind in KINDS if kind in brief.counts},
        keywords=keywords,
        left_out=[each for each in screen.flags(brief.facts) if each.kind == "term"],
        lines=lines,
    )


def passing(styles: dict[Style, list[str]], screen: Screen, used: set[str]) -> Iterator[tuple[Style, str]]:
    """Two harmless facts can make a restricted word where they meet, and an operator may restrict a pattern's own."""
    for style, text in in_rounds(
        {style: [each for each in texts if each not in used] for style, texts in styles.items()}
    ):
        if text not in used and not screen.flags(text):
            used.add(text)
            yield style, text


@built_in(CHECK_TOOL, gettext_lazy("Checking ad copy"), tags=[ADVISOR], title=gettext_lazy("Ad copy check"))
def check_ad_copy(context: Context, lines: Texts, facts: Facts = "", placement: PlacementKey = "") -> Checked:
    """Screens ad copy for words that the PRC Advertising Law restricts, and for claims that the facts do not make."""
    return checked(lines, facts, placement)


def checked(lines: Sequence[str], facts: str = "", placement: str = "") -> Checked:
    screen, limit = screen_for(facts), placements()[placement].title if placement else None
    return Checked(
        lines=[
            CheckedLine(
                text=each,
                flags=screen.flags(each),
                size=limit.size(each) if limit else None,
                most=limit.most if limit else None,
            )
            for each in lines
        ]
    )
