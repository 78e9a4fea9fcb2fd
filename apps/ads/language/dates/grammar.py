"""The rules that make one date, from a day to a year, and the stretches that are counted from today."""

from apps.ads.language.dates import parts
from apps.ads.language.dates.chart import Grammar
from apps.ads.language.dates.parts import TODAY, VAGUE, Chain, Kind, Length, Part, Phrase, is_smaller, join, marked
from apps.ads.period import Unit

GRAMMAR = Grammar()
rule = GRAMMAR.rule

# Of two readings that end at the same place, the one whose rule comes first wins.

rule("LENGTH", "NUMBER 个|-? UNIT", "NUMBER 个 NAMED")(
    lambda n, unit: None if unit == "year" and n > 9 else Length(n, unit)
)
rule("LENGTH", "a UNIT")(lambda unit: Length(1, unit))
rule("LENGTH", "@couple UNIT")(lambda unit: Length(2, unit))
rule("COUNT", "LENGTH")(lambda length: length)
rule("COUNT", "NUMBER NAMED")(Length)
rule("NTH", "ORDINAL", "ORDINAL_WORD", "第 NUMBER 个?")(lambda number: number)
rule("PHRASE", "这 一 UNIT|NAMED")(lambda unit: Phrase((VAGUE if unit == "days" else Part("relative", 0, unit),)))


@rule("PHRASE", "the? @recent 的|这? COUNT", "这|these|l COUNT", "LENGTH @within", "within LENGTH")
def rolling(length: Length) -> Phrase:
    return Phrase((Part("rolling", *length),))


@rule("PHRASE", "the|this? past|trailing|rolling UNIT")
def past_unit(unit: Unit) -> Phrase:
    return rolling(Length(1, unit))


@rule("PHRASE", "the last UNIT")
def the_last_unit(unit: Unit) -> Phrase:
    """With the article, as in "over the last month", it counts back from today."""
    return Phrase((Part("relative", -1, unit),)) if unit == "quarter" else past_unit(unit)


@rule("PHRASE", "the? @recent|@earlier NUMBER 个? @full UNIT|NAMED", "上 NUMBER 个? UNIT|NAMED")
def completed(number: int, unit: Unit) -> Phrase:
    return Phrase((Part("relative", -1, unit) if number == 1 else Part("completed", number, unit),))


@rule("PHRASE", "前 NUMBER 季度")
def first_quarters(number: int) -> Phrase:
    return Phrase((Part("first", number, "quarter", "year"),))


@rule("PHRASE", "the? @earlier 的|那? COUNT", "the LENGTH before|prior|earlier that?")
def earlier(length: Length) -> Phrase:
    part = Part("relative", -1, length.unit) if length.number == 1 else Part("rolling", *length)
    return Phrase((part,), relative=True)


@rule("PHRASE", "the? @earlier calendar? UNIT", "the? UNIT before|prior that?", script="latin")
def earlier_unit(unit: Unit) -> Phrase:
    return earlier(Length(1, unit))


@rule("PHRASE", "LENGTH @ago")
def ago(length: Length) -> Phrase:
    return Phrase((Part("relative", -length.number, length.unit),))


@rule("PHRASE", "PHRASE (|,? @with_today )?")
def with_today(phrase: Phrase) -> Phrase | None:
    part = phrase.first[0]
    return Phrase((part._replace(kind="rolling_to_today"),)) if part.kind == "rolling" else None


@rule("PHRASE", "PHRASE (|,? @without_today )?")
def without_today(phrase: Phrase) -> Phrase | None:
    if phrase.first[0].kind == "rolling":
        return phrase
    current = not phrase.last and len(phrase.first) == 1 and phrase.first[0][:2] == TODAY[:2]
    return Phrase(phrase.first, (Part("relative", -1),)) if current else None


@rule("PHRASE", "the? @recent|@earlier|这|these 的|这? @few 个? UNIT|NAMED", "@few 个? UNIT|NAMED @ago")
@rule("PHRASE", "the? @recent|@earlier NUMBER @hours", "NUMBER @hours @within|@ago", "@vague")
@rule("PHRASE", "early|mid|late|earlier -|in? DATE", "the? middle of DATE", "DATE 左右|前后")
def vague(*_: object) -> Phrase:
    return Phrase((VAGUE,))


rule("DATE", "MONTH", "the? WEEKDAY", "FESTIVAL")(lambda part: (part,))
rule("DATE", "FIGURES")(lambda chain: chain)
rule("DATE", "FIGURES 号|日|月")(marked)
rule("DATE", "YEAR")(lambda number: (parts.year(number, bare=True),))
rule("DATE", "YEAR|SHORT_YEAR 年|年度", "the? calendar? year YEAR", "cy YEAR")(lambda number: (parts.year(number),))
rule("DATE", "NUMBER 号|日", "the|on ORDINAL", "on the ORDINAL_WORD")(lambda n: (parts.day(n),) if n < 100 else None)
rule("DATE", "NUMBER NAMED")(lambda number, unit: (Part("nth", number, unit, "year"),) if number < 20 else None)
rule("DATE", "the? NTH quarter|季度|季", "quarter LOOSE")(lambda number: (Part("nth", number, "quarter", "year"),))
rule("DATE", "the? NTH half")(lambda number: (Part("half", number, cycle="year"),) if number < 3 else None)
rule("DATE", "NTH 周", "week|wk NUMBER")(lambda number: (Part("nth", number, "week", "year"),) if number > 5 else None)
rule("DATE", "the? UNIT before last")(lambda unit: (Part("relative", -2, unit),))
rule("DATE", "the? this? past WEEKDAY")(lambda part: (part, Part("past")))
rule("DATE", "@whole DATE")(marked)


@rule("DATE", "SHIFT 一? 个? @full? UNIT|NAMED", "the SHIFT @full UNIT")
def shifted(number: int, unit: Unit) -> Chain | None:
    return None if unit == "days" else (Part("relative", number, unit),)


@rule("DATE", "SHIFT 个? WEEKDAY")
def shifted_weekday(number: int, weekday: Part) -> Chain:
    return Part("relative", number, "week"), weekday


@rule("DATE", "SHIFT MONTH|FESTIVAL", script="latin")
def shifted_name(number: int, part: Part) -> Chain | None:
    if part.bare:
        return None
    return (part, Part("past")) if number < 0 else (Part("relative", number, "year"), part)


@rule("DATE", "MONTH .|-|/? LOOSE", "MONTH .|,|-? the? ORDINAL|ORDINAL_WORD")
def month_day(month: Part, number: int) -> Chain:
    return month, parts.day(number)


@rule("DATE", "the? NUMBER|ORDINAL of|-|/|.? MONTH", "the? ORDINAL_WORD of MONTH")
def day_month(number: int, month: Part) -> Chain | None:
    return month_day(month, number) if number <= 31 else None


@rule("DATE", "NUMBER 月|月份 LOOSE")
def unmarked_day(month: int, day: int) -> Chain:
    return parts.month(month), parts.day(day)


@rule("DATE", "the? NTH of DATE")
def day_of(number: int, outer: Chain) -> Chain | None:
    return join(outer, (parts.day(number),))


@rule("DATE", "DATE '|’ SHORT_YEAR", script="latin")
def short_year(inner: Chain, number: int) -> Chain | None:
    return join((parts.year(number),), inner)


@rule("DATE", "DATE 的|,|-|/|.|'s? DATE", "DATE ( DATE )")
def widest_first(outer: Chain, inner: Chain) -> Chain | None:
    return join(outer, inner)


@rule("DATE", "DATE .? of|in|,|-|/? DATE|CURRENT", script="latin")
def widest_last(inner: Chain, outer: Chain) -> Chain | None:
    """The words after a plain number do not make it a date: "ROI over 2.5 this year"."""
    chain = join(outer, inner)
    return marked(chain, bare=True) if chain and inner[0].bare and outer[0].kind == "relative" else chain


@rule("DATE", "DATE 的? DATE", script="chinese")
def seen_from(outer: Chain, inner: Chain) -> Chain | None:
    """去年今天 and 去年本月 count from another day than today."""
    (origin, *more), part = outer, inner[0]
    if more or origin.kind != "relative" or part.kind != "relative" or not origin.number:
        return None
    return outer + inner if is_smaller(part.unit, origin.unit) and (origin.unit == "year" or part == TODAY) else None


rule("DATE", "DATE DATE", script="latin")(lambda inner, outer: seen_from(outer, inner))
rule("DATE", "the? this|same day DATE", "DATE 的? 同一天")(lambda outer: seen_from(outer, (TODAY,)))
rule("CURRENT", "the UNIT")(lambda unit: None if unit == "days" else (Part("relative", 0, unit),))

rule("SLICE", "first|头|最初|开头|最开始 的? COUNT")(lambda length: Part("first", *length))
rule("SLICE", "last|final|最后 的? COUNT")(lambda length: Part("last", *length))
rule("SLICE", "last|final UNIT")(lambda unit: Part("last", 1, unit))
rule("SLICE", "NTH UNIT|NAMED")(lambda number, unit: Part("nth", number, unit))
rule("SLICE", "week LOOSE")(lambda number: Part("nth", number, "week"))
rule("WHICH", "NTH")(lambda number: Part("nth", number, "week"))
rule("WHICH", "last|final|最后一个")(lambda: Part("last", 1, "week"))


@rule("DATE", "DATE 的|'s? SLICE")
def sliced(outer: Chain, part: Part) -> Chain | None:
    return (*outer, part) if is_smaller(part.unit, outer[-1].unit) or outer[-1].kind in ("half", "third") else None


rule("DATE", "the? SLICE of|in DATE|CURRENT")(lambda part, outer: sliced(outer, part))


@rule("DATE", "DATE 的? WHICH WEEKDAY")
def nth_weekday(outer: Chain, week: Part, weekday: Part) -> Chain | None:
    return (*outer, week, weekday) if outer[-1].unit == "month" else None


rule("DATE", "the? WHICH WEEKDAY of|in DATE|CURRENT")(lambda week, weekday, outer: nth_weekday(outer, week, weekday))


def _beside(chain: Chain, kind: Kind, length: Length) -> Chain:
    return (*chain, Part(kind, *length))


@rule("DATE", "DATE 的? 前 COUNT")
def first_or_before(outer: Chain, length: Length) -> Chain:
    """6月前10天 lies within June, but 618前10天 cannot lie within a day."""
    return sliced(outer, Part("first", *length)) or _beside(outer, "before", length)


@rule("DATE", "DATE 的? 后 COUNT")
def last_or_after(outer: Chain, length: Length) -> Chain:
    return sliced(outer, Part("last", *length)) or _beside(outer, "after", length)


rule("DATE", "DATE 之前|以前|往前|前的 的? COUNT")(lambda chain, length: _beside(chain, "before", length))
rule("DATE", "DATE 之后|以后|往后|后的 的? COUNT")(lambda chain, length: _beside(chain, "after", length))
rule("THE_LENGTH", "the LENGTH")(lambda length: length)
rule("THE_LENGTH", "the? UNIT", script="latin")(lambda unit: Length(1, unit))
rule("DATE", "THE_LENGTH @before DATE")(lambda length, chain: _beside(chain, "before", length))
rule("DATE", "THE_LENGTH @after DATE", script="latin")(lambda length, chain: _beside(chain, "after", length))
rule("DATE", "LENGTH @before DATE")(lambda length, chain: (*chain, Part("moved", -length.number, length.unit)))
rule("DATE", "LENGTH after DATE")(lambda length, chain: _beside(chain, "moved", length))
rule("DATE", "the? @recent? LENGTH @ending DATE")(lambda length, chain: _beside(chain, "ending", length))
rule("DATE", "the? UNIT ending|ended on? DATE")(lambda unit, chain: _beside(chain, "ending", Length(1, unit)))
rule("DATE", "截至|截止|截止到 DATE 的? @recent? LENGTH")(lambda chain, length: _beside(chain, "ending", length))


@rule("DATE", "the? week of|commencing|starting|beginning DATE", "DATE @that 周|星期|礼拜")
def week_around(chain: Chain) -> Chain | None:
    return (*chain, Part("around", unit="week")) if chain[-1].unit == "days" else None


@rule("DATE", "DATE EDGE", script="chinese")
def edge(chain: Chain, side: Kind) -> Chain | None:
    return (*chain, Part(side)) if is_smaller("week", chain[-1].unit) else None


rule("DATE", "the? EDGE DATE|CURRENT", script="latin")(lambda side, chain: (*chain, Part(side)))
rule("PHRASE", "DATE")(Phrase)
