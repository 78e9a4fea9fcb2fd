"""Metrics made of several words, amounts, and words of change."""

from decimal import Decimal
from itertools import pairwise

from apps.ads.language.grammar.engine import Rewrite, Rules, present
from apps.ads.language.phrases import Amount, Direction, Move
from apps.ads.language.tokens import EDGE, MEASURES, SUPERLATIVES, Token, at, joined, of_kind
from apps.ads.vocabulary import MONEY, RATIOS, Dimension, Metric
from apps.phrases.numerals import NumberMatch

RULES = Rules()
rule = RULES.rule

QUOTIENTS = {(above, below): ratio for ratio, (above, below, scale) in RATIOS.items() if scale == 1}
PRICES = {Metric.CLICKS: Metric.CPC, Metric.ORDERS: Metric.CPA, Metric.IMPRESSIONS: Metric.CPM}
OF_PRICE = ("贵", "便宜", "cheap", "expensive", "pricier", "dearer")
DIRECTIONS: dict[str, Direction] = {
    "rise": "up",
    "fall": "down",
    "drop": "down",
    "improve": "better",
    "worsen": "worse",
    "change": "any",
}


def as_sum(token: Token) -> Metric | None:
    """What a word stands for as one side of a division."""
    match token.kind:
        case "metric":
            return Metric(token.value)
        case "orders" | "vague":
            return Metric.ORDERS
        case "howmuch" | "money":
            return Metric.SPEND
    return Metric.SPEND if token.value == (Metric.CPA, Metric.SPEND) else None


@rule("measure|names bound")
def plus(before: Token, sign: Token) -> Rewrite:
    return [before, sign.as_("and")] if sign.text == "+" else None


@rule("cmp round")
def round_number(word: Token, number: Token) -> Rewrite:
    """破万"""
    return [word, number.as_("number", NumberMatch(number.end, Decimal(number.value)))]


@rule("money? number money|orders|unit|times?")
def amount(sign: Token | None, number: Token, unit: Token | None) -> Rewrite:
    if (unit and not unit.tight) or (sign and not number.tight):
        return None
    kind = "money" if sign else unit.kind if unit else ""
    return joined("amount", Amount(number.value.value, number.value.percent, kind), sign, number, unit)


@rule("* to amount")
def negative(before: Token, sign: Token, number: Token) -> Rewrite:
    if before.kind != "cmp" or sign.text != "-":
        return None
    return [before, joined("amount", Amount(-number.value.value, number.value.percent), sign, number)]


@RULES.scan("earned")
def earned(tokens: list[Token]) -> list[Token]:
    """ "Made" means revenue unless it says what was made."""
    kept = []
    for index, token in enumerate(tokens):
        place = index + 1
        while at(tokens, place).kind in (*SUPERLATIVES, "cmp", "amount", "no", "higher", "lower", "any"):
            place += 1
        made = at(tokens, place).kind in (*MEASURES, "chart", "it", "this", "those")
        spoken_of = any(each.kind == "count" for each in tokens[:index])
        if token.kind != "earned":
            kept.append(token)
        elif not made and not (spoken_of and any(each.kind in MEASURES for each in tokens[:index])):
            kept.append(token.as_("metric", Metric.REVENUE))
    return kept


@RULES.scan("higher|lower|rise|fall")
def priced(tokens: list[Token]) -> list[Token]:
    """Dearer clicks are a higher cost per click, and not more clicks."""
    words = [
        index
        for index, token in enumerate(tokens)
        if token.kind in ("higher", "lower", "rise", "fall") and any(word in token.text for word in OF_PRICE)
    ]
    counts = [index for index, token in enumerate(tokens) if token.kind in ("metric", "orders", "vague")]
    nearest = {min(counts, key=lambda index: abs(index - word)) for word in words if counts}
    return [
        token.as_("metric", PRICES[count]) if index in nearest and (count := as_sum(token)) in PRICES else token
        for index, token in enumerate(tokens)
    ]


@RULES.scan("each")
def slashes(tokens: list[Token]) -> list[Token]:
    """Cost/click divides, but 消耗/点击 and spend/clicks/orders are lists."""
    found = [index for index, token in enumerate(tokens) if token.text == "/"]
    listing = {
        index
        for index in found
        if (after := at(tokens, index + 1)).kind in MEASURES and (len(found) > 1 or after.chinese or after.plural)
    }
    return [token.as_("and") if index in listing else token for index, token in enumerate(tokens)]


@rule("metric|unclear|howmuch each|ratio metric|orders|vague|money metric?")
def quotient(above: Token, word: Token, below: Token, spent: Token | None) -> Rewrite:
    if spent and (below.kind != "money" or spent.value != Metric.SPEND):
        return None
    ratio = QUOTIENTS.get((as_sum(above), as_sum(below)))  # type: ignore[arg-type]
    return joined("metric", ratio, above, below, spent) if ratio else None


@rule("metric share total? metric|vague percent|share?")
def share_of_other(above: Token, word: Token, total: Token | None, below: Token, tail: Token | None) -> Rewrite:
    if above.value == below.value:
        return [above, word]
    return (
        joined("metric", Metric.ACOS, above, below, tail) if (above.value, word.text) == (Metric.SPEND, "占") else None
    )


@rule("average? each|amount metric|orders|vague? average? metric|unclear|howmuch|vague howmuch?")
def price_of_one(
    mean: Token | None, one: Token, thing: Token | None, again: Token | None, price: Token, asked: Token | None
) -> Rewrite:
    """每次点击多少钱, 一单花多少"""
    if one.kind == "amount" and (one.value.value != 1 or one.value.percent):
        return None
    if one.kind == "amount" and one.value.unit == "orders" and thing and thing.kind == "vague":
        return None
    below = as_sum(thing) if thing else Metric.ORDERS if one.kind == "amount" and one.value.unit == "orders" else None
    above = Metric.REVENUE if price.kind == "vague" else as_sum(price)
    ratio = QUOTIENTS.get((above, below))  # type: ignore[arg-type]
    return joined("metric", ratio, mean, one, price, asked) if ratio and below != Metric.SPEND else None


@rule("metric|unclear|howmuch howmuch? amount metric|orders|vague?")
def price_then_one(price: Token, asked: Token | None, one: Token, thing: Token | None) -> Rewrite:
    """多少钱一单, "spend a click" """
    below = as_sum(thing) if thing else Metric.ORDERS if one.value.unit == "orders" else None
    if one.value.value != 1 or one.value.percent or not below or not one.chinese or one.value.unit == "money":
        return None
    ratio = price.value if price.value in RATIOS else QUOTIENTS.get((as_sum(price), below))  # type: ignore[arg-type]
    return joined("metric", ratio, price, one, thing) if ratio and RATIOS[ratio][1] == below else None


@RULES.scan("each")
def per_unit(tokens: list[Token]) -> list[Token]:
    """The two sides of a division may stand apart: 每投入一元带来多少成交额, "revenue for every dollar spent"."""
    for index, token in enumerate(tokens):
        end = index + 1
        while token.kind == "each" and end < index + 3 and (part := at(tokens, end)).tight and is_unit(part):
            end += 1
        unit = tokens[index + 1 : end]
        in_money = any(each.kind == "money" or (each.kind == "amount" and each.value.unit == "money") for each in unit)
        if not in_money and len(set(map(as_sum, unit))) > 1:
            unit, end = unit[:1], index + 2
        below = Metric.SPEND if in_money else as_sum(unit[0]) if unit else None
        if below == Metric.SPEND and not in_money:
            continue
        for place in (end + (at(tokens, end).kind == "average"), index - 1):
            other = at(tokens, place)
            above = Metric.REVENUE if other.kind == "vague" else as_sum(other)
            if ratio := QUOTIENTS.get((above, below)):  # type: ignore[arg-type]
                ratio_token = joined("metric", ratio, token, other, *unit)
                return [*tokens[: min(index, place)], ratio_token, *tokens[max(end, place + 1) :]]
    return tokens


def is_unit(token: Token) -> bool:
    if token.kind == "amount":
        return bool(token.value.value == 1 and token.value.unit == "money")
    return token.kind in ("money", "orders", "vague") or token.value in (Metric.SPEND, Metric.CLICKS, Metric.ORDERS)


@RULES.scan("amount")
def price_far_off(tokens: list[Token]) -> list[Token]:
    """ "What does it cost on average to get one order?" """
    prices = [token for token in tokens if as_sum(token) == Metric.SPEND]
    if len(prices) != 1 or of_kind(tokens, "cmp", "bound", "no", "none", "which", *SUPERLATIVES):
        return tokens
    for one, thing in pairwise([*tokens, EDGE]):
        if one.kind != "amount" or one.value.value != 1:
            continue
        counted = thing.value if thing.tight and not thing.plural else None
        below = Metric.ORDERS if one.value.unit == "orders" else counted
        if below in (Metric.ORDERS, Metric.CLICKS):
            gone = (one, *[thing] * (thing.value == below), *of_kind(tokens, "average", "to"))
            ratio = prices[0].as_("metric", QUOTIENTS[Metric.SPEND, below])
            return [ratio if token is prices[0] else token for token in tokens if token not in gone]
    return tokens


@rule("amount split|overview")
def so_many_columns(number: Token, word: Token) -> Rewrite:
    """两个维度 and 三项指标 count the words around them."""
    return word if number.value.countable and word.tight and word.text in ("维度", "指标", "数据", "metrics") else None


@rule("metric|vague|unclear howmuch|money", "howmuch metric|vague")
def money_of(first: Token, second: Token) -> Rewrite:
    word = second if first.kind == "howmuch" else first
    if word.kind == "metric":
        return joined("metric", word.value, first, second) if word.value in MONEY else None
    priced = [metric for metric in word.value if metric in MONEY]
    return joined("metric", priced[0], first, second) if len(priced) == 1 else None


@rule("vague|metric orders", "count vague|orders")
def orders_of(first: Token, second: Token) -> Rewrite:
    return joined("metric", Metric.ORDERS, first, second) if first.kind != "metric" or first.value == "orders" else None


@rule("count metric")
def how_many(word: Token, metric: Token) -> Rewrite:
    return joined("metric", metric.value, word, metric) if not word.chinese or metric.tight else None


@rule("count amount|orders")
def how_many_orders(word: Token, thing: Token) -> Rewrite:
    return joined("metric", Metric.ORDERS, word, thing) if thing.kind == "orders" else None


@rule("vague|metric count $")
def counted(word: Token, count: Token) -> Rewrite:
    return joined("metric", word.value if word.kind == "metric" else Metric.ORDERS, word, count)


@rule("orders")
def orders(word: Token) -> Rewrite:
    return word.as_("metric", Metric.ORDERS)


@RULES.scan("howmuch")
def bare_money(tokens: list[Token]) -> list[Token]:
    """ "Money" is spend, unless a metric has already said which."""
    if any(token.kind == "metric" and token.value in MONEY for token in tokens):
        return [token for token in tokens if token.kind != "howmuch"]
    return [token.as_("metric", Metric.SPEND) if token.kind == "howmuch" else token for token in tokens]


@rule("measure total")
def total_after(metric: Token, word: Token) -> Rewrite:
    """花费总额"""
    return joined(metric.kind, metric.value, metric, word).marked("total") if word.tight and word.text != "总" else None


@rule("total measure", "average metric")
def qualified(word: Token, metric: Token) -> Rewrite:
    if word.kind == "total":
        return joined(metric.kind, metric.value, word, metric).marked("total")
    # A ratio of sums is already the average that people mean.
    return joined("metric", metric.value, word, metric) if metric.value in RATIOS else None


@rule("average amount? each? dim")
def average_day(word: Token, one: Token | None, each: Token | None, unit: Token) -> Rewrite:
    return joined("daily", None, word, unit) if unit.value == Dimension.DATE else None


@rule("average metric each dim", "average measure each? dim")
def average_per(word: Token, metric: Token, each: Token | None, unit: Token) -> Rewrite:
    if unit.value == Dimension.DATE:
        return [metric, joined("daily", None, each, unit)]
    return [metric, each, unit] if each else None


@rule("rise|fall|drop|improve|worsen|change rate|percent?")
def move(word: Token, rate: Token | None) -> Rewrite:
    return joined("move", Move(DIRECTIONS[word.kind], bool(rate)), word, rate)


@rule("measure which", "which move|higher|lower|better|worse")
def whether(first: Token, second: Token) -> Rewrite:
    """花费有没有涨 asks yes or no, where 有没有计划 asks which."""
    asking = [token.as_("yesno") if token.text == "有没有" else token for token in (first, second)]
    return asking if asking != [first, second] else None


@rule("rate|percent move")
def rate_first(rate: Token, word: Token) -> Rewrite:
    return joined("move", Move(word.value.direction, True), rate, word)


@rule("move|higher|lower|better|worse or|each? move|higher|lower|better|worse|no")
def either_way(first: Token, word: Token | None, second: Token) -> Rewrite:
    """涨了还是跌了, "higher or lower", 涨了没有"""
    if second.kind == "no":
        return first.marked("asked") if second.text in ("没", "没有", "不") else None
    if not word and "move" not in (first.kind, second.kind):
        return None
    moves = [token.value for token in (first, second) if token.kind == "move"]
    directions = {each.direction for each in moves} - {"any"}
    direction: Direction = directions.pop() if len(directions) == 1 and not word else "any"
    return joined("move", Move(direction, any(each.rate for each in moves)), first, second)


@rule("doubled|halved")
def multiplied(word: Token) -> Rewrite:
    doubled = word.kind == "doubled"
    amount = Amount(Decimal(100 if doubled else 50), percent=True)
    return [
        word.as_("move", Move("up" if doubled else "down", True)),
        word.as_("cmp", ">="),
        word.as_("amount", amount),
    ]


@rule("share account|total|all|sum? measure? percent|share?")
def share_of_total(word: Token, whole: Token | None, metric: Token | None, tail: Token | None) -> Rewrite:
    if not (whole or tail or (metric and "total" in metric.marks)):
        return None
    plain = metric and Token(metric.kind, metric.value, metric.start, metric.end, metric.text, frozenset({"of"}))
    return [word, *present(plain)]
