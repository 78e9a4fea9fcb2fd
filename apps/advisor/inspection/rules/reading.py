"""Reads a rule. Once its frame is off, what is left is a data question with a condition, and the grammar reads that."""

from datetime import date, timedelta

from django.utils.translation import gettext as _
from pydantic import ValidationError

from apps.ads.language.clause import Clause
from apps.ads.language.grammar import parse
from apps.ads.language.grammar.engine import Rewrite, Rules, present
from apps.ads.language.reading import steps
from apps.ads.language.setting import Setting
from apps.ads.language.tidy import tidy
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import BREAKS, Token, of_kind
from apps.ads.language.unclear import Unclear, not_understood
from apps.ads.query.catalog import Catalog
from apps.ads.query.spec import COMPARED, Query
from apps.advisor.inspection.rules import frames
from apps.advisor.inspection.rules.frames import Frame
from apps.advisor.inspection.rules.watch import Watch
from apps.phrases.numerals import match_number
from apps.phrases.period import Period
from apps.phrases.spelling import normalise

LONGEST_STREAK, LONGEST_WINDOW = 14, 90  # days
DAY = timedelta(1)

THRESHOLDS = Rules()


@THRESHOLDS.rule("higher|lower number")
def more_by(word: Token, number: Token) -> Rewrite:
    """比前一天少30%"""
    return [word.as_("rise" if word.kind == "higher" else "fall"), number] if number.value.percent else None


@THRESHOLDS.rule("rise|fall|drop|change|improve|worsen rate? by? number")
def by_at_least(move: Token, rate: Token | None, by: Token | None, number: Token) -> Rewrite:
    """A question that says "fell 30%" states a fact. In a rule, 35% counts too."""
    return [move, *present(rate), number.as_("cmp", ">="), number]


@THRESHOLDS.rule("rise|fall|drop to|instead number bound?")
def as_far_as(move: Token, word: Token, number: Token, bound: Token | None) -> Rewrite:
    return [number, bound] if bound else [word.as_("cmp", ">=" if move.kind == "rise" else "<="), number]


@THRESHOLDS.rule("metric to number")
def reaches(metric: Token, word: Token, number: Token) -> Rewrite:
    return [metric, word.as_("cmp", ">="), number] if word.chinese else None


def read_rule(text: str, catalog: Catalog, today: date) -> Watch:
    """Raises `Unclear` with the cause."""
    frame = Frame.of(Tokeniser(normalise(text), catalog, today))
    frame.take(frames.ALERT)
    frame.spell_bounds()
    streak = streak_in(frame)
    lag = next((days for days, pattern in frames.LAGS.items() if frame.take(pattern)), None)
    weekly = bool(frame.take(frames.WEEK_ON_WEEK))
    for pattern in (frames.CONDITIONAL, frames.ONE_DAY, frames.ANY):
        frame.take(pattern)
    usual = Period(start=today - (7 if weekly else 1) * DAY, end=today - DAY)
    query = query_in(" ".join(frame.text.split()), Setting(catalog, today, period=usual))
    refuse_unwatchable(query, today)
    if streak > 1 and (query.period.days > 1 or query.period.unit != "days"):
        raise Unclear(_("A rule counts days in a row, or adds up a period, but not both."))
    if (lag or weekly) and not query.against:
        raise Unclear(_("Say how much it must change, as in “CTR falls 30 percent from the day before”."))
    if query.against and not (lag or weekly) and query.against != query.period.previous():
        raise Unclear(_("A rule can compare with the day before, the week before or the period before."))
    return Watch(query=query, streak=streak, lag=7 if weekly else lag)


def streak_in(frame: Frame) -> int:
    counts = [7 for _match in frame.take(frames.A_WEEK_RUNNING)]
    for match in frame.take(frames.STREAK):
        number = match_number(next(filter(None, match.groups())), 0)
        counts.append(int(number.value) if number else 0)
    if len(set(counts)) > 1 or frame.take(frames.OTHER_STREAK) or not all(0 < n <= LONGEST_STREAK for n in counts):
        raise Unclear(_("A rule can ask for one run of 1 to %(limit)d days in a row.") % {"limit": LONGEST_STREAK})
    return counts[0] if counts else 1


def query_in(text: str, setting: Setting) -> Query:
    tokeniser = Tokeniser(text, setting.catalog, setting.today)
    tokens, ignored = tidy(tokeniser)
    # A question may pass over a remark. Nobody rereads a rule on the days when it stays silent.
    if ignored:
        raise not_understood(Token("unknown", text=ignored[0]))
    tokens = [each for token in tokens for each in undated(token, tokeniser)]
    tokens = [each for each in parse(THRESHOLDS.apply(tokens), setting.catalog.names) if each.kind not in BREAKS]
    if not of_kind(tokens, "check", "move"):
        raise no_condition()
    # As a question of yes or no, it is about the whole account unless it names rows.
    try:
        asks = steps(Clause([*tokens, Token("yesno", None, len(text), len(text))]), setting, [])
    except (ValidationError, OverflowError):
        asks = []
    if len(asks) != 1:
        raise Unclear(_("Those parts do not fit into one rule. Please make a rule of each."))
    return asks[0].query


def undated(token: Token, tokeniser: Tokeniser) -> list[Token]:
    """In a rule, 1.5 is never the fifth of January."""
    return tokeniser.inside(token, "periods") if token.kind == "period" and token.value.bare else [token]


def no_condition() -> Unclear:
    return Unclear(_("A rule needs a figure and a bound, as in “alert me if ROI is below 2 for 3 days in a row”."))


def refuse_unwatchable(query: Query, today: date) -> None:
    if not query.conditions:
        raise no_condition()
    if query.order or query.limit:
        raise Unclear(_("A rule cannot rank. Give a bound instead, as in “any campaign spends over 500 a day”."))
    if query.against and not any(each.aspect in COMPARED for each in query.conditions):
        raise Unclear(_("Say how much it must change, as in “CTR falls 30 percent from the day before”."))
    period = query.period
    rolling = period.unit == "days" and period.end >= today - DAY and period.days <= LONGEST_WINDOW
    if query.time or not (rolling or (period.unit in ("week", "month") and period.end == today)):
        message = _(
            "A rule watches one day, the last 2 to %(limit)d days, this week or this month, and no fixed dates."
        )
        raise Unclear(message % {"limit": LONGEST_WINDOW})
