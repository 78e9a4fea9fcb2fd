"""From one date to another: 6月1到10号, since June 5."""

from apps.phrases.dates import parts
from apps.phrases.dates.chart import Rules
from apps.phrases.dates.parts import TODAY, VAGUE, Chain, Length, Part, Phrase, join, marked

rule = Rules()

rule("END", "DATE")(lambda chain: chain)
rule("END", "DATE 当天|那天")(marked)
# As one end of a range, "two weeks ago" is a day.
rule("END", "LENGTH @ago")(lambda length: (TODAY, Part("moved", -length.number, length.unit)))
rule("END", "@few 个? UNIT|NAMED @ago", "early|mid|late -? DATE")(lambda *_: (VAGUE,))
rule("DAY", "ORDINAL")(lambda number: (parts.day(number),))


def _like(part: Part, number: int) -> Chain | None:
    """A plain number at one end counts what the other end does: 3到5月, June 1-10."""
    return (part._replace(number=number),) if part.kind in ("nth", "weekday") and part.cycle else None


def _range(first: Chain | None, last: Chain | None) -> Phrase | None:
    return Phrase(first, last) if first and last else None


@rule("RANGE", "END|DAY 起|开始? @to END|DAY")
@rule("PHRASE", "between END|DAY and END|DAY")
def two_dates(first: Chain, last: Chain) -> Phrase:
    return Phrase(first, last)


@rule("PHRASE", "END 和|与|跟 END 之间")
def between_days(first: Chain, last: Chain) -> Phrase | None:
    """5月和6月之间 more often sets two periods side by side."""
    return Phrase(first, last) if first[-1].unit == last[-1].unit == "days" else None


@rule("RANGE", "DATE @to LOOSE")
@rule("PHRASE", "between DATE and LOOSE")
def date_to_number(first: Chain, number: int) -> Phrase | None:
    return _range(first, _like(first[-1], number))


@rule("RANGE", "the? LOOSE @to DATE")
@rule("PHRASE", "between the? LOOSE and DATE")
def number_to_date(number: int, last: Chain) -> Phrase | None:
    return None if last[-1].bare else _range(_like(last[-1], number), last)


@rule("RANGE", "DATE 的? 从? LOOSE @to DATE", script="chinese")
def numbers_within(outer: Chain, number: int, last: Chain) -> Phrase | None:
    first = _like(last[0], number)
    return _range(first and join(outer, first), last)


@rule("RANGE", "DATE 的? 从 DATE @to DATE", "DATE from DATE|DAY @to DATE|DAY")
def dates_within(outer: Chain, first: Chain, last: Chain) -> Phrase | None:
    return _range(join(outer, first), last)


@rule("PHRASE", "MONTH between LOOSE|ORDINAL and LOOSE|ORDINAL", "MONTH from LOOSE @to LOOSE")
def days_of_month(month: Part, first: int, last: int) -> Phrase:
    return Phrase((month, parts.day(first)), (parts.day(last),))


@rule("PHRASE", "RANGE of|in|,? DATE", script="latin")
def range_then_year(phrase: Phrase, outer: Chain) -> Phrase | None:
    """In "June 1-10, 2025" the year stands after an end that cannot take it."""
    return None if phrase.bare or join(outer, phrase.last) else _range(join(outer, phrase.first), phrase.last)


@rule("PHRASE", "from LOOSE @to LOOSE of? DATE", "LOOSE @to LOOSE of DATE")
def days_then_month(first: int, last: int, outer: Chain) -> Phrase | None:
    """Bare, since "ROI from 2 to 5 this month" has the same shape."""
    chain = join(outer, (parts.day(last),))
    return _range((parts.day(first, bare=True),), chain and marked(chain, bare=True))


@rule("RANGE", "第 NUMBER @to 第? NUMBER 季度")
def quarters(first: int, last: int) -> Phrase:
    return Phrase((Part("nth", first, "quarter", "year"),), (Part("nth", last, "quarter", "year"),))


@rule("RANGE", "END 起|开始? @to @now", "END @onward")
@rule(
    "PHRASE", "since END|DAY", "since END @to @now", "between END and @now", "so far in? DATE", "starting from|on? END"
)
def until_today(first: Chain) -> Phrase:
    return Phrase(first, (TODAY,))


@rule("PHRASE", "从? DATE 起|开始 的? LENGTH")
def counted_on(first: Chain, length: Length) -> Phrase:
    return Phrase((*first, Part("starting", *length)))


rule("PHRASE", "the? LENGTH from|starting|beginning on? DATE")(lambda length, first: counted_on(first, length))
rule("PHRASE", "@from|between? RANGE")(lambda phrase: phrase)
rule("PHRASE", "PHRASE 之间|间", "PHRASE 这|那|共 LENGTH")(lambda phrase, *_: phrase if phrase.last else None)
rule("PHRASE", "PHRASE @during")(lambda phrase: phrase._replace(first=marked(phrase.first)))
rule("PHRASE", "PHRASE 以来|来")(lambda phrase: phrase if phrase.first[0].kind == "rolling" else None)
