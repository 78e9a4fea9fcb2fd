"""Which period is the one compared against."""

from itertools import pairwise

from apps.ads.language.grammar.engine import Rewrite, Rules, present
from apps.ads.language.phrases import Move
from apps.ads.language.tokens import Token, at, of_kind
from apps.ads.language.when import just_before
from apps.ads.vocabulary import TIME_DIMENSIONS
from apps.phrases.period import Period

RULES = Rules()
rule = RULES.rule

DURING = ("over", "过", "到了", "上了")
SETS_AGAINST = ("than", "cmp", "compare", "and", "to", "has", "rise", "fall", "move")


@rule("period it|this dim", "period all? dim")
def that_very_day(period: Token, word: Token | None, unit: Token) -> Rewrite:
    """6月1日那天, "June, the whole month" """
    return period if unit.value in TIME_DIMENSIONS and (word or period.value.period) and word else None


@rule("period this|those? amount dim", "period this|those amount? dim")
def those_very_days(period: Token, word: Token | None, number: Token | None, unit: Token) -> Rewrite:
    return period if word and unit.value in TIME_DIMENSIONS else None


@RULES.scan("this")
def that_month(tokens: list[Token]) -> list[Token]:
    """ "In August, which sold most that month?" names its period twice."""
    for index, (pointer, unit) in enumerate(pairwise(tokens)):
        earlier = tokens[:index]
        if pointer.text == "that" and unit.value in TIME_DIMENSIONS and of_kind(earlier, "period"):
            rows = any(token.value == unit.value for token in earlier)
            return tokens if rows else [*earlier, *tokens[index + 2 :]]
    return tokens


@RULES.scan("last")
def unit_left_out(tokens: list[Token]) -> list[Token]:
    """ "More this week than last" ranks nothing."""
    for index, token in enumerate(tokens):
        named = of_kind(tokens[:index], "period")
        if token.kind != "last" or token.chinese or not named or of_kind(tokens, "first", "top"):
            continue
        if at(tokens, index - 1).kind not in SETS_AGAINST or at(tokens, index + 1).kind in ("amount", "number", "dim"):
            continue
        period = named[-1].value.period
        # Of "this Monday" or "the last 7 days" it is not plain what the last one is, so that is asked back.
        is_plain = period and period.unit != "days" and named[-1].text.startswith("this ")
        whole = Period.around(period.previous().start, period.unit) if is_plain else None
        before = token.as_("period", named[-1].value._replace(period=whole))
        return [*tokens[:index], before.marked(*["from"] * ("of" in token.marks)), *tokens[index + 1 :]]
    return tokens


@rule("period and period")
def and_the_one_before(first: Token, word: Token, second: Token) -> Rewrite:
    """ "Last week and the week before" counts back from the first, and not from today."""
    if not (second.value.relative and first.value.period and second.value.period):
        return None
    period = just_before(first.value.period, second.value.period)
    return [first, word, second.as_("period", second.value._replace(period=period, relative=False))]


@rule("between period", "period within|bound")
def framed(first: Token, second: Token) -> Rewrite:
    if second.kind == "bound" and second.text not in ("以内", "之内"):
        return None
    return first if first.kind == "period" else second.marked("from")


@rule("by|has? period base", "base sep? period")
def base_period(*tokens: Token | None) -> Rewrite:
    """以5月为基期"""
    (period,) = of_kind(present(*tokens), "period")
    return period.marked("baseline", "stated")


@rule("cmp|than this|those|it period|earlier")
def that_of(word: Token, pointer: Token, period: Token) -> Rewrite:
    """ "Exceeded that of July" """
    return [word, period] if not period.tight else None


@rule("cmp period|earlier")
def exceeds(word: Token, period: Token) -> Rewrite:
    if word.text in DURING and period.kind == "period":
        return period.marked("of")
    direction = {">": "up", "<": "down", "better": "better", "worse": "worse"}.get(word.value)
    if not direction:
        return None
    return [word.as_("move", Move(direction)), period.marked("baseline", "stated")]  # type: ignore[arg-type]


@rule("than period|earlier")
def than(word: Token, period: Token) -> Rewrite:
    # "May vs June" does not say which is judged; 比 and "than" do.
    stated = word.text in ("比", "较", "than", "比起", "relative to")
    return [word.as_("compare"), period.marked("baseline", *["stated"] * stated)]


@rule("and|has|to period|earlier measure? than|compare")
def compared_with(word: Token, period: Token, metric: Token | None, verb: Token) -> Rewrite:
    return [period.marked("baseline"), *present(metric), verb.as_("compare")]


@rule("compare it|this|those? measure? has|to|and? period|earlier")
def compare_to(verb: Token, it: Token | None, metric: Token | None, word: Token | None, period: Token) -> Rewrite:
    # 对比上周 has a baseline; 对比一下上周各计划 only a period.
    if not word and not (verb.chinese and period.tight and not metric):
        return None
    return [
        verb,
        *present(it, metric),
        period.marked("baseline", *["loosely"] * (not word and period.kind == "period")),
    ]


@rule("move *? period")
def up_on(move: Token, between: Token | None, period: Token) -> Rewrite:
    """ "Up from last week" """
    if between and between.kind not in ("amount", "metric"):
        return None
    return [move, *present(between), period.marked("baseline")] if period.marks & {"from"} else None


@rule("period earlier")
def same_dates_of(period: Token, word: Token) -> Rewrite:
    """5月同期"""
    return period.marked("same dates", "baseline") if word.text == "同期" and word.tight else None
