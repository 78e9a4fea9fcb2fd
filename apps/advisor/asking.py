"""What a question to the advisor names. An agent's own phrases are cut out, and the ads tokeniser reads the rest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from django.utils.translation import gettext as _

from apps.ads.language.dialogue import mended
from apps.ads.language.mentions import find_mentions
from apps.ads.language.phrases import Direction
from apps.ads.language.tidy import respelt
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import BREAKS, SOFT, Token, at, joined, of_kind
from apps.ads.language.unclear import AmbiguousName, Unclear, not_understood
from apps.ads.language.when import before, period_of
from apps.ads.language.who import resolve
from apps.ads.language.word_classes import as_words, is_function_word
from apps.ads.query.catalog import Catalog
from apps.ads.query.names import Named
from apps.ads.query.spec import unique
from apps.ads.vocabulary import ENTITY_DIMENSIONS, LOWER_IS_BETTER, RATIOS, Dimension, Metric, sums_behind
from apps.agents.envelope import Reply, ask_back
from apps.cards.blocks import Question
from apps.phrases.period import Period
from apps.phrases.spelling import normalise, squeeze

Cues = Mapping[str, re.Pattern[str]]

# No word runs across it, and it is no token.
CUT = "|"
DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(("rise", "higher", "doubled"), "up"),
    **dict.fromkeys(("fall", "drop", "lower", "halved"), "down"),
    **dict.fromkeys(("improve", "better"), "better"),
    **dict.fromkeys(("worsen", "worse", "losing"), "worse"),
    "change": "any",
}
# Clicks that are dear, or cheap, are their price.
PRICED = re.compile("贵|便宜|expensive|pricier|dearer|cheap")
PRICES = {Metric.CLICKS: Metric.CPC, Metric.ORDERS: Metric.CPA, Metric.IMPRESSIONS: Metric.CPM}
MEASURING = ("metric", "vague", "unclear")
COMPARING = ("than", "compare", "base")
THAN = {"<": "lower", ">": "higher", "worse": "worse", "better": "better"}
AUXILIARIES = ("is", "are", "was", "were", "has", "have", "been")
POINTING = ("this", "it", "those", "among")
GLUE = (
    *("and", "but", "has", "yesno", "again", "instead", "to", "between", "unit", "total", "sum", "all", "account"),
    *("overview", "quality", "average", "trend", "rate", "add", "only", "platform", "nth", "ordinal", "first"),
)
KNOWN = frozenset({*SOFT, *BREAKS, *DIRECTIONS, *MEASURING, *COMPARING, *POINTING, *GLUE, "name", "period", "earlier"})


@dataclass(frozen=True)
class Asked:
    # Normalised, as the tokens' places count it.
    text: str
    # A cue is a token of its own kind.
    tokens: list[Token]
    # Words that could change the meaning, and that were not understood.
    leftover: list[Token]
    catalog: Catalog
    today: date
    # Words that the answer leaves aside, and says so.
    passed: tuple[Token, ...] = ()
    # It was pieced together from evidence, so the answer says how it was read.
    is_gist: bool = False

    def has(self, *kinds: str) -> bool:
        return bool(of_kind(self.tokens, *kinds))

    @property
    def metrics(self) -> tuple[Metric, ...]:
        """A word for two, such as 流量 or "selling", is taken for the first that the reports have."""

        def is_held(metric: Metric) -> bool:
            return self.catalog.metrics.issuperset(sums_behind(metric))

        def fit(metric: Metric) -> tuple[bool, bool]:
            # 转化少了 speaks of a count, and 转化变差了 of a rate.
            return is_held(metric), metric == Metric.CVR and self.direction in ("better", "worse")

        return unique(
            token.value if token.kind == "metric" else max(token.value, key=fit)
            for token in of_kind(self.tokens, *MEASURING)
        )

    @property
    def dimensions(self) -> tuple[Dimension, ...]:
        """Kinds of entity that are spoken of, other than as the label of a name."""
        return unique(token.value for token in of_kind(self.tokens, "dim"))

    @property
    def direction(self) -> Direction | None:
        said = [DIRECTIONS[token.kind] for token in of_kind(self.tokens, *DIRECTIONS)]
        return next((each for each in reversed(said) if each != "any"), "any" if said else None)

    @property
    def points(self) -> bool:
        return self.has(*POINTING) or self.place is not None

    @property
    def place(self) -> int | None:
        """Of "the second" and 第二个, counted from 1."""
        token = next(iter(of_kind(self.tokens, "ordinal", "first")), None)
        return (token.value or 1) if token else None

    def entities(self) -> list[Named]:
        """Raises `Unclear` for a name that fits none, and `AmbiguousName` for one that fits several."""
        names = self.catalog.names
        found = [resolve(token.as_("names", (token,)), (), (), names) for token in of_kind(self.tokens, "name")]
        return list(unique(entity for each in found for entity in each))

    def periods(self, usual: Period | None = None) -> tuple[Period | None, Period | None]:
        """The period and the baseline that are named. `usual` is what a lone baseline is compared with."""
        dated = of_kind(self.tokens, "period", "earlier")
        baselines = [token for token in dated if token.kind == "earlier" or self.follows_comparison(token)]
        asked = [token for token in dated if token not in baselines]
        if len(asked) == 2 and not baselines:
            latest, other = sorted(asked, key=lambda token: period_of(token, self.today).start, reverse=True)
            asked, baselines = [latest], [other]
        elif len(baselines) == 2 and not asked:
            asked, baselines = baselines[:1], baselines[1:]
        baselines = [token for token in baselines if token.value not in ("same", "period")] or baselines[:1]
        if len(asked) > 1 or len(baselines) > 1:
            raise Unclear(_("I can compare one period with one other at a time."), dated[-1], [""])
        period = period_of(asked[0], self.today) if asked else None
        if not baselines or baselines[0].value in ("same", "period"):
            ends = asked[0].value.ends if period else None
            if period and ends and ends[0].unit == ends[1].unit != "days":
                return ends[1].model_copy(update={"end": period.end}), ends[0]
            return period, None
        baseline = baselines[0]
        if not period and baseline.kind == "period" and not baseline.value.relative:
            period = usual or self.after(period_of(baseline, self.today), baseline)
        period = period or usual or self.last_days()
        against = before(period, baseline, self.today)
        if against.end >= period.start and against.start <= period.end:
            return self.after(against, baseline), against
        return period, against

    def follows_comparison(self, token: Token) -> bool:
        earlier = [each for each in self.tokens[: self.tokens.index(token)] if each.kind not in (*SOFT, "and", "to")]
        return at(earlier, len(earlier) - 1).kind in COMPARING and earlier[-1].text not in ("环比", "同比")

    def after(self, baseline: Period, token: Token) -> Period:
        """ "Lower than last week" speaks of the week after it."""
        if baseline.end >= self.today or (baseline.unit == "days" and baseline.days > 1):
            raise Unclear(_("Which period should I compare with “%(word)s”?") % {"word": token.text})
        following = Period.around(date.fromordinal(baseline.end.toordinal() + 1), baseline.unit)
        return following.model_copy(update={"end": min(following.end, self.today)})

    def last_days(self) -> Period:
        return last_days(self.catalog, self.today)

    def refuse_leftover(self) -> None:
        for token in self.leftover:
            near = self.catalog.names.resembling(squeeze(token.text)) if token.kind == "unknown" else []
            raise not_understood(token, [*(f"「{entity.name}」" for entity in near), ""])


def last_days(catalog: Catalog, today: date, count: int = 7) -> Period:
    """The last days that have figures, up to yesterday: today's are not complete."""
    dated = [holding for holding in catalog.holdings if holding.spans]
    best = [each for each in dated if each.daily and not each.partial] or [each for each in dated if each.daily]
    ends = [end for holding in best or dated for start, end in holding.spans if start < today]
    last = min(today.toordinal() - 1, max(ends, default=today).toordinal())
    return Period(start=date.fromordinal(last - count + 1), end=date.fromordinal(last))


def rose(direction: Direction | None, metric: Metric) -> bool | None:
    """Whether the asker says that it went up. None when they do not say."""
    if direction in ("better", "worse"):
        return (direction == "better") != (metric in LOWER_IS_BETTER or metric == Metric.SPEND)
    return {"up": True, "down": False}.get(direction or "")


def read(text: str, catalog: Catalog, today: date, cues: Cues | None = None) -> Asked:
    """`cues` are patterns over the normalised text, tried in order. One named for a kind of token stands for that."""
    cues = cues or {}
    text = normalise(text)
    found, rest = cut_out(text, cues, Tokeniser(text, catalog, today).tokens())
    tokeniser = Tokeniser(rest, catalog, today)
    tokens = [
        each for token in find_mentions(tokeniser.tokens(), rest, catalog.names) for each in respelt(token, tokeniser)
    ]
    if of_kind(tokens, "unknown") and not rest.isascii():
        tokens = [each for each in as_words(tokens, rest) if not (each.kind == "unknown" and is_function_word(each))]
    tokens = labelled(divided(placed(sorted([*tokens, *found], key=lambda token: token.start))))

    def is_strange(token: Token) -> bool:
        if token.kind == "platform":
            return catalog.platform not in tokeniser.lexicon.platforms.get(squeeze(token.text), ())
        if token.kind == "dim":
            return token.value not in ENTITY_DIMENSIONS
        # 另外 and "and also" begin another request.
        return token.text.replace(" ", "").isalpha() if token.kind == "stop" else token.kind not in (*KNOWN, *cues)

    runs = [list(run) for strange, run in groupby(tokens, is_strange) if strange]
    leftover = [replace(run[0], end=run[-1].end, text=text[run[0].start : run[-1].end]) for run in runs]
    return Asked(text, tokens, leftover, catalog, today)


def cut_out(text: str, cues: Cues, tokens: list[Token]) -> tuple[list[Token], str]:
    """The cues, and the text without them. Words inside a name or a date are no cue."""
    whole = [token for token in of_kind(tokens, "name", "period") if token.kind == "name" or token.value.period]
    found = []
    for kind, pattern in cues.items():
        for match in pattern.finditer(text):
            start, end = match.span()
            if not any(token.start < end and start < token.end for token in whole):
                found.append(Token(kind, None, start, end, match[0]))
                text = text[:start] + CUT * (end - start) + text[end:]
    return found, text


def speaks_of_price(tokens: list[Token]) -> bool:
    return any(PRICED.search(each.text) for each in of_kind(tokens, *DIRECTIONS))


def is_verb_of_change(tokens: list[Token], index: int) -> bool:
    """In "why has ROI cratered" the unknown word can only say how it moved, which the reports show anyway."""
    token, before = tokens[index], [each for each in tokens[:index] if each.text not in AUXILIARIES]
    is_verb = token.kind == "unknown" and token.text.isascii() and token.text.endswith(("ing", "ed"))
    is_alone = all(each.text in ("up", "down") for each in of_kind(tokens, *DIRECTIONS))
    return is_verb and is_alone and at(before, len(before) - 1).kind in MEASURING and bool(of_kind(tokens, "why"))


def placed(tokens: list[Token]) -> list[Token]:
    """Words whose meaning lies in their neighbours. The 20% of "fell by 20%" only repeats what the reports show."""
    kept: list[Token] = []
    is_sized = bool(of_kind(tokens, *DIRECTIONS))
    prices = PRICES if speaks_of_price(tokens) else {}
    for index, token in enumerate(tokens):
        last, after = at(kept, len(kept) - 1), at(tokens, index + 1)
        if token.kind == "number" and last.kind == "nth":
            kept[-1] = joined("ordinal", int(token.value.value), last, token)
        elif token.kind == "cmp" and token.value in THAN and token.text != "over" and is_dated(tokens[index + 1 :]):
            kept += [token.as_(THAN[token.value]), token.as_("than")]
        elif is_verb_of_change(tokens, index):
            kept.append(token.as_("change"))
        elif is_sized and is_size(token, last):
            if last.kind == "cmp":
                kept[-1] = last.as_("harmless")
            kept.append(token.as_("harmless", "size"))
        elif (
            (token.kind in ("money", "times", "percent", "orders") and last.value == "size")
            or (token.text == "by" and is_sized)
            or (token.text == "one" and last.kind in ("ordinal", "first", "this"))
            or (token.text == "over" and after.kind == "period")
        ):
            kept.append(token.as_("harmless"))
        elif token.kind == "orders" or (token.kind == "metric" and token.value in prices):
            metric = token.value or Metric.ORDERS
            kept.append(token.as_("metric", prices.get(metric, metric)))
        else:
            kept.append(token)
    return kept


def divided(tokens: list[Token]) -> list[Token]:
    """ "Cost per order" and 每单成本 are one metric each."""
    tokens, ratios = list(tokens), {parts[:2]: metric for metric, parts in RATIOS.items()}
    for index, token in enumerate(tokens):
        if token.kind != "each" or at(tokens, index + 1).kind != "metric":
            continue
        first = index if token.chinese else index - 1
        above = at(tokens, index + 2 if token.chinese else index - 1)
        for numerator in above.value if above.kind in ("vague", "unclear") else [above.value]:
            if above.kind in MEASURING and (metric := ratios.get((numerator, tokens[index + 1].value))):
                tokens[first : first + 3] = [joined("metric", metric, *tokens[first : first + 3])]
                return divided(tokens)
    return tokens


def is_dated(following: list[Token]) -> bool:
    first = next((token for token in following if token.kind not in SOFT), None)
    return bool(first and (first.kind == "earlier" or (first.kind == "period" and not first.value.bare)))


def is_size(token: Token, last: Token) -> bool:
    """The 3.2 of "from 3.2 to 2.1" is no date."""
    is_led = last.kind in (*DIRECTIONS, "to", "between", "cmp") or last.text in ("by", "from", "了", "只有")
    if token.kind == "period":
        return bool(is_led and token.value.bare and "." in token.text and not (token.value.ends and last.text == "从"))
    return token.kind == "number" and bool(token.value.percent or is_led)


def labelled(tokens: list[Token]) -> list[Token]:
    """In "the Brand campaign" and 关键词帐篷, the dimension says which kind of name is meant."""
    tokens = list(tokens)
    for index, token in enumerate(tokens):
        if token.kind != "name":
            continue
        kinds = {entity.dimension for entity in (*token.value.exact, *token.value.partly)}
        for place in (index - 1, index + 1, index + 1 + (at(tokens, index + 1).kind == "this")):
            if (label := at(tokens, place)).kind == "dim" and label.value in kinds:
                tokens[index] = token.as_("name", replace(token.value, dimension=label.value))
                tokens[place] = label.as_("harmless")
                break
    return tokens


def asking_back(problem: Unclear, text: str) -> Reply:
    """Each option is the question with the unclear words replaced."""
    token = problem.token
    options = [
        Question(label=words or _("Ignore “%(word)s”") % {"word": token.text}, ask=mended(text, token, words))
        for words in problem.instead
        if token
    ]
    return replace(ask_back(str(problem), options), final=isinstance(problem, AmbiguousName))
