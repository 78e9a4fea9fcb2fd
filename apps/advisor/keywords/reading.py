"""A question as the arguments of the keyword tool."""

from dataclasses import dataclass
from datetime import date

from apps.ads.language.tokens import of_kind
from apps.ads.query.catalog import Catalog
from apps.advisor import asking
from apps.advisor.asking import Asked
from apps.advisor.keywords.cues import CUES, ELSEWHERE, LEAD_IN, MARKED_TITLES, NO_TITLE, SPEAKS_OF_WORDS, TITLES
from apps.advisor.keywords.matching import key_of
from apps.advisor.keywords.suggestions import KINDS, Kind
from apps.advisor.keywords.titles import read_title
from apps.advisor.keywords.tools import SCOPES
from apps.phrases.spelling import normalise
from apps.tools.tool import Arguments

ACTIONS: dict[str, tuple[Kind, ...]] = {
    "adding": ("add",),
    "picking": ("add",),
    "raising": ("raise",),
    "lowering": ("lower",),
    "bids": ("raise", "lower"),
    "excluding": ("exclude",),
}
# The request around a title is short, and reading a long text as one is slow.
LONGEST_REQUEST = 160
SHORTEST_TITLE_WITH_METRIC = 15
QUOTES = str.maketrans("", "", '「」『』《》“”"')


@dataclass(frozen=True)
class Wish:
    asked: Asked
    title: str = ""

    @property
    def kinds(self) -> list[Kind]:
        named = {kind for cue, kinds in ACTIONS.items() if self.asked.has(cue) for kind in kinds}
        # In "add negative keywords", the verb names no second list.
        if named == {"add", "exclude"} and not self.asked.has("and") and " or " not in self.asked.text:
            named.remove("add")
        return [kind for kind in KINDS if kind in named]

    def arguments(self, earlier: Arguments | None = None) -> Arguments:
        """What it leaves unsaid is as `earlier`. Raises `Unclear` for a name or a period that cannot be settled."""
        self.asked.refuse_leftover()
        arguments = dict(earlier or {})
        if entities := self.asked.entities():
            arguments |= {"entity_ids": [entity.id for entity in entities], "title": ""}
        if self.title:
            arguments["title"] = self.title
        if period := self.asked.periods()[0]:
            arguments["period"] = period.model_dump(mode="json")
        if self.kinds or self.asked.has("everything"):
            arguments["kinds"] = [*(self.kinds or KINDS)]
        return arguments


def wish_in(text: str, catalog: Catalog, today: date) -> Wish | None:
    if not SPEAKS_OF_WORDS.search(normalise(text)):
        return None
    whole = request_in(text, catalog, today)
    if whole and not whole.leftover and names_surely(whole):
        return Wish(whole)
    for pattern in (*MARKED_TITLES, *TITLES):
        found = pattern.search(text.strip())
        title = found["title"].strip(' \n?？.。!！“”"「」') if found else ""
        if not found or NO_TITLE.search(normalise(title)):
            continue
        start, end = found.span("title")
        rest = request_in(f"{text.strip()[:start]} {text.strip()[end:]}".translate(QUOTES), catalog, today)
        if rest and not rest.leftover and (pattern in MARKED_TITLES or is_title(title, catalog, today)):
            return Wish(rest, LEAD_IN.sub("", title) or title)
    # With a name that fits none or several, the asker is asked back.
    is_about_name = whole and (not whole.leftover or (whole.has("dim") and len(whole.leftover) == 1))
    return Wish(whole) if whole and is_about_name and fits(whole) else None


def request_in(text: str, catalog: Catalog, today: date) -> Asked | None:
    """The words as a request for suggestions, which may have some left over."""
    if len(text) > LONGEST_REQUEST or ELSEWHERE.search(normalise(text).strip()):
        return None
    asked = asking.read(text, catalog, today, CUES)
    moves = asked.has("raising", "lowering", "excluding", "bids")
    if not SPEAKS_OF_WORDS.search(asked.text) or asked.has(*asking.COMPARING):
        return None
    if asked.metrics:
        # "Recommend the keywords with the most clicks" asks for a ranking.
        return asked if moves and asked.has("should") and asked.has("words") else None
    is_request = (
        asked.has("advising", "picking")
        or (asked.has("should") and (moves or asked.has("adding")))
        or (asked.has("asking") and (moves or "missing" in asked.text))
    )
    return asked if is_request else None


def names_surely(asked: Asked) -> bool:
    """Each name is that of a plan or a product, whole or with its kind said. Part of one may as well be a title."""
    mentions = [token.value for token in of_kind(asked.tokens, "name")]
    return not asked.has("dim") and all(
        each.dimension in SCOPES or any(entity.dimension in SCOPES for entity in each.exact) for each in mentions
    )


def fits(asked: Asked) -> bool:
    mentions = [token.value for token in of_kind(asked.tokens, "name")]
    named = all(any(entity.dimension in SCOPES for entity in (*each.exact, *each.partly)) for each in mentions)
    return named and set(asked.dimensions) <= set(SCOPES)


def is_title(text: str, catalog: Catalog, today: date) -> bool:
    """Not 点击率高, nor "last week", which the reports' own language can read."""
    if len(text) > LONGEST_REQUEST:
        return True
    asked = asking.read(text, catalog, today, CUES)
    if asked.has("metric") and len(key_of(text)) < SHORTEST_TITLE_WITH_METRIC:
        return False
    return bool(of_kind(asked.tokens, "unknown", "name")) and bool(read_title(text).heads)


def follow_up_in(text: str, catalog: Catalog, today: date) -> Wish | None:
    """Only another kind, period, plan or product."""
    asked = asking.read(text, catalog, today, CUES)
    changes = asked.has(*ACTIONS, "period", "name", "everything")
    is_plain = not (asked.leftover or asked.metrics or asked.dimensions or asked.has(*asking.COMPARING))
    return Wish(asked) if changes and is_plain and fits(asked) and not ELSEWHERE.search(asked.text) else None
