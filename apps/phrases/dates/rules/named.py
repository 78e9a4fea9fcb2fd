"""Days, weeks, months and years by their names: 上周五, June 5, 去年双11."""

from apps.phrases.dates import parts
from apps.phrases.dates.chart import Rules
from apps.phrases.dates.parts import TODAY, Chain, Part, Phrase, is_smaller, join, marked
from apps.phrases.period import Unit

rule = Rules()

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


@rule("DATE", "DATE .? of|in|,|-|/? DATE|HOLDER", script="latin")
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
rule("DATE", "the current UNIT")(lambda unit: shifted(0, unit))
rule("DATE", "SHIFT 一? 个? 年度")(lambda number: shifted(number, "year"))
rule("DATE", "LENGTH ago today")(lambda length: (TODAY, Part("moved", -length.number, length.unit)))
# These name a unit only as what holds something else: "the first week of the month".
rule("HOLDER", "the UNIT")(lambda unit: shifted(0, unit))
rule("HOLDER", "the? @earlier UNIT")(lambda unit: shifted(-1, unit))


@rule("DATE", "SHORT_YEAR DATE", script="latin")
def short_year_first(number: int, inner: Chain) -> Chain | None:
    """25Q4 and 26H1."""
    fits = 20 <= number < 40 and len(inner) == 1 and (inner[0].unit == "quarter" or inner[0].kind == "half")
    return marked((parts.year(number), *inner), bare=True) if fits else None


@rule("DATE", "DATE 这? 一 个|整|整个? UNIT|NAMED")
def restated(chain: Chain, unit: Unit) -> Chain | None:
    """昨天一天, 上周一整周."""
    return chain if chain[-1].unit == unit else None


rule("PHRASE", "DATE")(Phrase)
