"""Conditions: a bound, then the metric that it is about."""

from dataclasses import replace
from decimal import Decimal
from typing import cast

from apps.ads.language.grammar.engine import Rewrite, Rules, present
from apps.ads.language.phrases import Amount, Check
from apps.ads.language.tokens import MEASURES, Token, at, joined
from apps.ads.language.unclear import which_meant
from apps.ads.query.spec import Operator
from apps.ads.vocabulary import Metric

RULES = Rules()
rule = RULES.rule

ZERO = Amount(Decimal(0))
IS_ZERO, ABOVE_ZERO = Check((("=", ZERO),)), Check(((">", ZERO),))
OPPOSITE: dict[Operator, Operator] = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "!=", "!=": "="}
COMPARATIVES: dict[str, Operator] = {"higher": ">", "lower": "<", "better": ">", "worse": "<"}
LEVELS = ("below", "under", "beneath", "above", "past", "short of")
# A shop's sales in a period run to thousands sooner than its orders do.
SURELY_MONEY, SURELY_ORDERS = 1000, 100


def check(word: str, than: Token) -> Check:
    operator = COMPARATIVES.get(word) or cast(Operator, word)
    return Check(
        ((operator, than.value if than.kind in ("amount", "metric") else "average"),),
        by_merit=word in ("better", "worse"),
    )


@rule("bound than? amount")
def and_over(word: Token, than: Token | None, amount: Token) -> Rewrite:
    """ "And less than 2" begins a second bound, where "2 and less" ends the first."""
    link, _space, _rest = word.text.partition(" ")
    if link not in ("and", "or") or not amount.tight:
        return None
    return [word.as_(link), word.as_("cmp", word.value[0]), amount]


@rule("cmp|than|between? account average")
def account_average(word: Token | None, whole: Token, average: Token) -> Rewrite:
    return [word, average] if word else None


@rule("between? amount to|and amount within?")
def between(opening: Token | None, low: Token, word: Token, high: Token, closing: Token | None) -> Rewrite:
    if word.kind == "and" and not (opening or closing):
        return None
    first, last = replace(low.value, percent=low.value.percent or high.value.percent), high.value
    first = replace(first, unit=first.unit or last.unit)
    # 1到2万
    for scale in (10000, 1000):
        if high.text.rstrip("元块 ")[-1] in {10000: "万w", 1000: "千k"}[scale] and first.value * scale < last.value:
            first = replace(first, value=first.value * scale) if first.value < 10 else first
    first, last = sorted((first, last), key=lambda amount: amount.value)
    return joined("check", Check(((">=", first), ("<=", last))), opening, low, high, closing)


@rule("amount contains bound")
def inclusive(amount: Token, word: Token, bound: Token) -> Rewrite:
    """三万元（含）以上"""
    return [amount, bound]


@rule("cmp? amount|average measure? bound")
def and_above(word: Token | None, amount: Token, metric: Token | None, bound: Token) -> Rewrite:
    return [joined("check", check(bound.value, amount), word, amount, bound), *present(metric)]


@rule("amount cmp amount?")
def not_even(amount: Token, word: Token, following: Token | None) -> Rewrite:
    """连2都不到"""
    return [word, amount] if "both" in word.marks and not following else None


@rule("cmp amount|average|account")
def above(word: Token, amount: Token) -> Rewrite:
    return joined("check", check(word.value, amount), word, amount)


@rule("than amount|average|account higher|lower|better|worse")
def than_amount(word: Token, amount: Token, comparative: Token) -> Rewrite:
    return joined("check", check(comparative.kind, amount), word, comparative)


@rule("higher|lower|better|worse measure than amount|average|account|metric")
def more_than(comparative: Token, metric: Token, word: Token, amount: Token) -> Rewrite:
    return [metric, joined("check", check(comparative.kind, amount), word, amount)]


@rule("measure than metric|vague higher|lower", "measure cmp metric|vague")
def than_metric(metric: Token, word: Token, other: Token, comparative: Token | None = None) -> Rewrite:
    bound = other if other.kind == "metric" else other.as_("metric", other.value[1])
    return [metric, joined("check", check(comparative.kind if comparative else word.value, bound), word, other)]


@rule("no|exclude any|amount? metric|vague")
def lacking(word: Token, single: Token | None, metric: Token) -> Rewrite:
    if word.kind == "exclude" and not (metric.kind == "vague" or word.text == "w/o"):
        return None
    if single and single.kind == "amount" and single.value.value != 1:
        return None
    return joined("check", replace(IS_ZERO, metric=metric_for(metric, IS_ZERO)), word, metric)


@rule("check or metric|vague")
def nor(first: Token, word: Token, metric: Token) -> Rewrite:
    """ "No clicks or orders" """
    if not first.value.zero or not first.value.metric:
        return None
    return [first, metric.as_("check", replace(IS_ZERO, metric=metric_for(metric, IS_ZERO)))]


@rule("measure none|no", "none measure", "amount measure? none|no")
def nothing(*tokens: Token | None) -> Rewrite:
    first, *_others = found = present(*tokens)
    metric = next((token for token in found if token.kind in MEASURES), None)
    if first.kind == "amount" and (first.value.value != 1 or not (metric or first.value.unit == "orders")):
        return None
    named = metric_for(metric, IS_ZERO) if metric else Metric.ORDERS
    return joined("check", replace(IS_ZERO, metric=named), *found)


@rule("amount")
def zero(amount: Token) -> Rewrite:
    return amount.as_("check", Check((("=", amount.value),))) if amount.value.value == 0 else None


@rule("move to? check")
def moved_to(move: Token, word: Token | None, bound: Token) -> Rewrite:
    """ "Fell below 3" and 降到3以下 say where it is, not how far it went."""
    return bound if word or bound.text.startswith(LEVELS) else None


@rule("share|daily|move measure check|rank")
def aspect_first(aspect: Token, metric: Token, following: Token) -> Rewrite:
    """ "Share of spend above 10%" is read as "spend share above 10%"."""
    if aspect.kind == "move" and "of" not in metric.marks:
        return None
    return [metric, aspect, following]


@rule("share|daily check", "move by? check")
def aspect_of(aspect: Token, *rest: Token | None) -> Rewrite:
    bound = present(*rest)[-1]
    if bound.value.metric:
        return None
    if aspect.kind != "move":
        return joined(
            "check", replace(bound.value, aspect="share" if aspect.kind == "share" else "per_day"), aspect, bound
        )
    rate = aspect.value.rate or bool(bound.value.amount and bound.value.amount.percent)
    value = replace(bound.value, aspect="change_rate" if rate else "change", direction=aspect.value.direction)
    return joined("check", value, aspect, bound)


@RULES.scan("check")
def bind(tokens: list[Token]) -> list[Token]:
    """A bound is about the metric just before it, else the one just after it, else that of the bound before."""
    tokens, index = list(tokens), -1
    while (index := index + 1) < len(tokens):
        token = tokens[index]
        if token.kind != "check" or token.value.metric:
            continue
        left = index - 1 - (at(tokens, index - 1).kind in ("period", "compare", "sum"))
        right = at(tokens, index + 1).kind in MEASURES and (
            not token.chinese or tokens[index + 1].tight or token.value.zero
        )
        if not right and at(tokens, left).kind in ("has", "than"):
            left -= 1
        in_orders = token.value.amount and token.value.amount.unit == "orders"
        # In "spent with zero orders" and 花了钱零成交 the zero looks forward.
        forward = right and token.value.zero and tokens[index + 1].tight and at(tokens, index + 2).kind != "check"
        place = left if at(tokens, left).kind in MEASURES and not forward else index + 1 if right else None
        if place is not None and not (in_orders and metric_for(tokens[place], token.value) != Metric.ORDERS):
            bound = replace(token.value, metric=metric_for(tokens[place], token.value))
            tokens[index] = joined("check", bound, token, tokens[place]).marked(*token.marks & {"both"})
            del tokens[place]
            index -= place < index
            continue
        earlier = at(tokens, index - 1 - (at(tokens, index - 1).kind in ("and", "or", "but", "sep")))
        if earlier.kind != "check":
            # The same bound said twice.
            same = (each for each in tokens[:index] if each.kind == "check" and each.value.amount == token.value.amount)
            earlier = next(same, earlier)
        if in_orders:
            tokens[index] = token.as_("check", replace(token.value, metric=Metric.ORDERS))
        elif earlier.kind == "check":
            tokens[index] = token.as_("check", replace(token.value, metric=earlier.value.metric))
    return tokens


def metric_for(word: Token, bound: Check) -> Metric:
    if word.kind == "metric":
        return Metric(word.value)
    if word.kind == "quality":
        return Metric.ROI
    amount = bound.amount
    if word.kind == "vague":
        counted, other = word.value
        if not amount or (amount.percent and bound.aspect == "value") or amount.unit == "money":
            return Metric(other)
        if amount.unit or other == Metric.CVR or amount.value < SURELY_ORDERS:
            return Metric(counted)
        if amount.value >= SURELY_MONEY:
            return Metric(other)
    raise which_meant(word, (metric.label for metric in word.value))


@rule("metric and check")
def both(metric: Token, word: Token, bound: Token) -> Rewrite:
    """点击和加购都超过100"""
    return [metric.as_("check", replace(bound.value, metric=metric.value)), bound] if "both" in bound.marks else None


@rule("has? any? metric|vague but|and|has|add? check")
def some_but_none(has: Token | None, some: Token | None, metric: Token, word: Token | None, bound: Token) -> Rewrite:
    """有点击没成交, "spent money but sold nothing" """
    if not bound.value.zero or not (has or metric.value == Metric.SPEND or (word and word.kind == "but")):
        return None
    return [joined("check", replace(ABOVE_ZERO, metric=metric_for(metric, IS_ZERO)), has, metric), bound]


@RULES.scan("has")
def having(tokens: list[Token]) -> list[Token]:
    """有成交的计划 and "which keywords got clicks" are conditions; 有多少点击 and "with clicks" are not."""
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        some = at(tokens, index + 1).kind == "any"
        metric, after = at(tokens, index + 1 + some), at(tokens, index + 2 + some)
        asked = any(token.kind in ("which", "count") for token in kept) and after.kind not in ("rank", "move", "share")
        attributive = metric.chinese and ("de" in after.marks or after.kind == "stop") and after.kind in ("dim", "stop")
        chosen = some or (asked and not any(token.kind == "rank" for token in tokens)) or (attributive and after.text)
        if tokens[index].kind == "has" and metric.kind in ("metric", "vague") and metric.tight and chosen:
            kept.append(joined("check", replace(ABOVE_ZERO, metric=metric_for(metric, IS_ZERO)), tokens[index], metric))
            index += 2 + some
        else:
            kept.append(tokens[index])
            index += 1
    return kept


@rule("exclude any|all|those|which? dim? this? has? check dim? excluded?", "check dim? exclude|excluded $")
def negated(*tokens: Token | None) -> Rewrite:
    found = present(*tokens)
    bound = next(token for token in found if token.kind == "check")
    if len(bound.value.bounds) > 1:
        return None
    ((operator, than),) = bound.value.bounds
    opposite = bound.as_("check", replace(bound.value, bounds=((OPPOSITE[operator], than),))).marked("exclude")
    return [opposite, *(token for token in found if token.kind == "dim")]


@rule("losing")
def losing(word: Token) -> Rewrite:
    # Whether a plan loses money depends on the margin, which no report holds.
    raise which_meant(word, [f"{Metric.ROI.label} < {bound}" for bound in (1, 2, 3)])
