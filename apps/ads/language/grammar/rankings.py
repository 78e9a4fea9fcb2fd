"""Rankings: their words become fragments, which find their metric and then each other."""

from dataclasses import replace

from apps.ads.language.grammar.engine import Rewrite, Rules, present
from apps.ads.language.grammar.measures import PRICES
from apps.ads.language.phrases import Move, Rank, Sense
from apps.ads.language.tokens import BREAKS, MEASURES, Token, at, joined, of_kind
from apps.ads.language.unclear import not_understood, which_meant
from apps.ads.query.spec import MAX_ROWS
from apps.ads.vocabulary import Metric

WORDS, RULES = Rules(), Rules()
word, rule = WORDS.rule, RULES.rule

SENSES: dict[str, Sense] = {"most": "high", "least": "low", "higher": "high", "lower": "low"}
SENSES |= {"better": "best", "worse": "worst", "best": "best", "worst": "worst"}
SENSES |= {"dearest": "dearest", "cheapest": "cheapest"}
TURNED: dict[Sense | None, Sense] = {"high": "low", "low": "high", "best": "worst", "worst": "best"}


def count_of(token: Token) -> int:
    count = token.value if token.kind == "ordinal" else token.value.value
    if (token.kind == "amount" and not token.value.countable) or not 1 <= count <= MAX_ROWS:
        raise not_understood(token, ())
    return int(count)


@word("most|least|best|worst|dearest|cheapest")
def superlative(token: Token) -> Rewrite:
    return token.as_("rank", Rank(SENSES[token.kind], counting=token.value == "many"))


@word("sort")
def sort(token: Token) -> Rewrite:
    return token.as_("rank", Rank(token.value, form="sort"))


@word("nth amount to|and? nth? amount?", "ordinal to|and ordinal")
def places(*tokens: Token | None) -> Rewrite:
    found = present(*tokens)
    numbers, links = of_kind(found, "amount", "ordinal"), of_kind(found, "to", "and")
    if len(numbers) != len(links) + 1 or (len(numbers) == 1 and len(found) > 2):
        return None
    first, last = count_of(numbers[0]), count_of(numbers[-1])
    if last < first or (links and links[0].kind == "and" and last != first + 1):
        raise not_understood(joined("rank", None, *found), ())
    return joined("rank", Rank(count=last - first + 1, offset=first - 1, form="place"), *found)


@word("ordinal")
def ordinal(token: Token) -> Rewrite:
    return token.as_("rank", Rank(count=1, offset=count_of(token) - 1, form="place"))


@word("bottom|last rank", "rank to? last")
def place_from_end(*tokens: Token | None) -> Rewrite:
    place = of_kind(present(*tokens), "rank")[0]
    return joined("rank", replace(place.value, from_end=True), *tokens) if place.value.form == "place" else None


@word("top|first|bottom|last this|those? amount?")
def top(token: Token, pointer: Token | None, number: Token | None) -> Rewrite:
    if pointer and not number:
        return None
    if not number and token.text in ("前", "后", "头", "末", "之后", "以后"):
        raise not_understood(token)
    single = 1 if token.kind in ("first", "last") and not token.chinese else None
    count = count_of(number) if number else single
    shown = token.kind in ("first", "last")
    rank = Rank(count=count, form="top", from_end=token.kind in ("bottom", "last"), shown=shown)
    return joined("rank", rank, token, number)


@word("next amount")
def onward(token: Token, number: Token) -> Rewrite:
    return joined("rank", Rank(count=count_of(number), form="count", onward=True), token, number)


@word("rank this|those|which? amount", "amount rank")
def counted(*tokens: Token | None) -> Rewrite:
    found = present(*tokens)
    (rank,), (number,) = of_kind(found, "rank"), of_kind(found, "amount")
    if number.text.endswith(("次", "下")):
        return None
    if rank.value.count or not number.value.countable or (number is found[0] and (rank.chinese or not rank.tight)):
        return None
    return joined("rank", replace(rank.value, count=count_of(number)), rank, number)


@word("rank share|daily|move|percent")
def aspect_after(rank: Token, aspect: Token) -> Rewrite:
    """ "Biggest drop", "highest share" """
    return None if rank.chinese or not aspect.tight else of_aspect(rank, aspect)


@RULES.scan("higher|lower|better|worse")
def comparatives(tokens: list[Token]) -> list[Token]:
    """Between periods "higher" is a rise; between rows it is an order."""
    periods = of_kind(tokens, "period", "earlier")
    over_time = len(periods) > 1 or any("baseline" in token.marks for token in periods)
    moves = {"higher": "up", "lower": "down", "better": "better", "worse": "worse"}
    return [
        token
        if token.kind not in moves
        else token.as_("move", Move(moves[token.kind]))  # type: ignore[arg-type]
        if over_time
        else token.as_("rank", Rank(SENSES[token.kind], form="more", counting=token.text[-1] in "多少"))
        for token in tokens
    ]


@rule("move measure rank")
def move_first(move: Token, metric: Token, rank: Token) -> Rewrite:
    """多花的钱最多"""
    return [metric, move, rank] if move.chinese and metric.tight and rank.value.form == "most" else None


@rule("share|daily|move|percent|rate rank")
def aspect_before(aspect: Token, rank: Token) -> Rewrite:
    """涨得最多, "fell the most" """
    if "of" in rank.marks or (rank.value.form == "top" and not (rank.chinese or aspect.chinese)):
        return None
    return of_aspect(rank, aspect)


@rule("move rank")
def move_before_rate(move: Token, rank: Token) -> Rewrite:
    """ "Grew fastest": the first pass took "fastest" for a rate."""
    return of_aspect(rank, move) if rank.value.aspect == "change_rate" else None


@rule("by share|daily|move")
def by_aspect(by: Token, aspect: Token) -> Rewrite:
    return None if aspect.kind != "move" else of_aspect(by.as_("rank", Rank(form="sort")), aspect)


def of_aspect(token: Token, aspect: Token) -> Token:
    rank: Rank = token.value
    if aspect.kind in ("share", "daily", "percent"):
        rank = replace(rank, aspect="per_day" if aspect.kind == "daily" else "share")
        return joined("rank", rank, token, aspect)
    move: Move = aspect.value or Move("any", rate=True)
    sense: Sense | None = rank.sense
    if move.direction != "any":
        strongest: Sense = {"up": "high", "down": "low", "better": "best", "worse": "worst"}[move.direction]  # type: ignore[assignment]
        sense = TURNED[strongest] if rank.sense == "low" else strongest
    rate = move.rate or rank.aspect == "change_rate"
    # The size of a change is meant only by a superlative; "by change" and "change, high to low" keep its sign.
    absolute = move.direction == "any" and rank.form == "most" and rank.sense in ("high", "low")
    rank = replace(rank, sense=sense, aspect="change_rate" if rate else "change", absolute=absolute, counting=False)
    return joined("rank", rank, token, aspect)


@rule("this|those amount dim?")
def these_three(word: Token, number: Token, noun: Token | None) -> Rewrite:
    if not number.value.countable:
        return None
    single = number.value.value == 1
    return [
        joined("this" if single else "those", None if single else int(number.value.value), word, number),
        *present(noun),
    ]


@rule("which amount $")
def which_ones(which: Token, number: Token) -> Rewrite:
    """是哪俩"""
    return [which, number.as_("rank", Rank(count=count_of(number), form="count"))] if number.value.value > 1 else None


@rule("amount dim sep? which")
def out_of_so_many(number: Token, noun: Token, comma: Token | None, which: Token) -> Rewrite:
    """三个场景里哪个 chooses one of three."""
    if not number.value.countable or not ("inside" in which.marks or "of" in number.marks or which.chinese):
        return None
    return [number.as_("ref", "so many").marked(f"count:{int(number.value.value)}"), noun, which]


@rule("amount *?")
def bare_count(number: Token, following: Token | None) -> Rewrite:
    noun = following if following and following.kind in ("dim", "names") else None
    # In 两个事 the number counts a word that has been dropped.
    if following and following.kind in ("period", "metric") and "harmless" in following.marks:
        return None
    if not number.value.countable or (not noun and number.value.value == 1):
        return None
    if not noun and (number.value.value > MAX_ROWS or number.value.unit != "unit" or number.text.endswith("次")):
        return None
    return [number.as_("rank", Rank(count=count_of(number), form="count")), *present(following)]


@rule("rank dim? foremost")
def foremost(rank: Token, noun: Token | None, word: Token) -> Rewrite:
    """高的在前 orders every row."""
    return [joined("rank", replace(rank.value, form="sort"), rank, word), *present(noun)]


@rule("rank rank")
def adjacent(first: Token, second: Token) -> Rewrite:
    if second.marks & {"of", "inside"} or (first.value.form == "place" and "de" in second.marks):
        return None
    return joined("rank", first.value.merged(second.value), first, second) if first.value.fits(second.value) else None


def with_metric(token: Token, word: Token) -> Token:
    rank: Rank = token.value
    if word.kind == "quality":
        metric = Metric.ROI
    elif word.kind == "metric":
        metric = word.value
    elif word.kind == "vague":
        metric = word.value[0 if rank.counting or (word.value[1] == Metric.CVR and rank.aspect != "value") else 1]
    else:
        raise which_meant(word, (metric.label for metric in word.value))
    if rank.sense in ("dearest", "cheapest"):
        metric = PRICES.get(Metric.ORDERS if word.kind == "vague" else metric, metric)
    return token.as_("rank", replace(rank, metric=metric))


@RULES.scan("rank")
def bind_adjacent(tokens: list[Token]) -> list[Token]:
    """Chinese names the metric before the superlative; English after it, or before it as a verb."""
    tokens, index = list(tokens), -1
    while (index := index + 1) < len(tokens):
        token, left, right = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
        if token.kind != "rank" or token.value.metric or token.value.form == "count":
            continue
        of_change = token.value.aspect != "value"
        sides = {
            index - 1: left.kind in MEASURES
            and "of" not in token.marks
            and (token.chinese or token.tight or token.value.form not in ("top", "place")),
            index + 1: right.kind in MEASURES
            and (right.tight or (of_change and "of" in right.marks) or (token.chinese and token.value.form == "most"))
            and not (token.value.form == "place" or token.value.shown or (token.chinese and token.value.form == "top"))
            and not (token.chinese and "harmless" in right.marks and token.value.count),
        }
        for place in sorted(sides, reverse=not token.chinese):
            if sides[place]:
                bound = with_metric(token, tokens[place])
                tokens[index] = joined("rank", bound.value, bound, tokens[place])
                del tokens[place]
                index -= place < index
                break
    return tokens


@RULES.scan("by")
def in_terms_of(tokens: list[Token]) -> list[Token]:
    """ "Better than last week in terms of revenue" has no rows to order."""
    if of_kind(tokens, "dim", "rank", "which", "ref", "those") or not of_kind(tokens, "move", "compare"):
        return tokens
    return [token for token in tokens if token.kind != "by"]


@rule("by measure move|share|daily?")
def key(by: Token, metric: Token, aspect: Token | None) -> Rewrite:
    fragment = joined("rank", Rank(form="sort"), by, metric).marked("key")
    return with_metric(of_aspect(fragment, aspect) if aspect else fragment, metric)


@RULES.scan("rank")
def gather(tokens: list[Token]) -> list[Token]:
    """Fragments with a noun between them are one ranking: "top 3 plans by spend", 哪三个计划花费最多."""
    tokens, index = list(tokens), 0
    while index < len(tokens):
        later = next((place for place in range(index + 1, len(tokens)) if tokens[place].kind == "rank"), None)
        if tokens[index].kind == "rank" and later and one_ranking(tokens, index, later):
            first, second = tokens[index], tokens.pop(later)
            tokens[index] = first.as_("rank", first.value.merged(second.value))
        else:
            index += 1
    return tokens


def one_ranking(tokens: list[Token], index: int, later: int) -> bool:
    first, second, between = tokens[index], tokens[later], tokens[index + 1 : later]
    if not first.value.fits(second.value):
        return False
    if first.value.form == "place" and not first.value.sense and any(t.marks & {"de", "inside"} for t in between):
        return False
    if second.value.form == "count" != first.value.form:
        # A number with a noun of its own counts other rows; 是哪两个 counts the same ones.
        noun = at(tokens, later + 1)
        others = {token.value for token in of_kind(tokens[:later], "dim")} - {noun.value}
        return not (of_kind(between, "and") or (noun.kind == "dim" and others))
    if "key" in second.marks or second.value.form in ("sort", "count") or first.value.form in ("count", "sort"):
        return True
    narrowing = any("inside" in token.marks for token in (*between, second)) or of_kind(between, "among", "and", "stop")
    second_noun = of_kind(between, "dim") and at(tokens, later + 1).kind == "dim"
    asks_again = of_kind(between, "which") or (first.value.sense and second.value.sense) or "of" in second.marks
    return not (narrowing or second_noun or asks_again)


@RULES.scan("rank")
def bind_distant(tokens: list[Token]) -> list[Token]:
    """点击率哪个计划最高, "top 5 keywords for clicks". In "the ROI of the top three" the metric is only shown."""
    tokens = list(tokens)
    for index, token in enumerate(tokens):
        if token.kind != "rank" or token.value.metric or token.value.sense in ("dearest", "cheapest"):
            continue
        needs_one = token.value.sense in ("high", "low") or token.value.form in ("sort", "more") or token.value.absolute
        before = [place for place in range(index) if tokens[place].kind in MEASURES]
        after = [place for place in range(index + 1, len(tokens)) if tokens[place].kind in MEASURES]
        place = None
        if before and (needs_one or (token.chinese and not token.value.shown and token.value.form != "count")):
            place = before[-1]
        elif after and (needs_one or names_the_key(tokens[index : after[0] + 1])):
            place = after[0]
        if place is not None:
            tokens[index] = with_metric(token, tokens[place])
            tokens[place] = tokens[place].as_("metric", tokens[index].value.metric).marked("ranked")
    return tokens


def names_the_key(run: list[Token]) -> bool:
    rank, *between, metric = run
    if rank.chinese or rank.value.form == "place" or rank.value.shown or not of_kind(between, "dim"):
        return False
    return "de" not in metric.marks and not of_kind(between, *BREAKS, "and", "those", "it", "add", "has")
