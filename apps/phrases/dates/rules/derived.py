"""Stretches within or beside another date: 5月最后一周, the 3 days before Black Friday."""

from apps.phrases.dates.chart import Rules
from apps.phrases.dates.parts import Chain, Kind, Length, Part, is_smaller

rule = Rules()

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


rule("DATE", "the? SLICE of|in DATE|HOLDER")(lambda part, outer: sliced(outer, part))


@rule("DATE", "DATE 的? WHICH WEEKDAY")
def nth_weekday(outer: Chain, week: Part, weekday: Part) -> Chain | None:
    return (*outer, week, weekday) if outer[-1].unit == "month" else None


rule("DATE", "the? WHICH WEEKDAY of|in DATE|HOLDER")(lambda week, weekday, outer: nth_weekday(outer, week, weekday))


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


@rule("DATE", "the? week of|commencing|starting|beginning DATE", "w/c DATE", "DATE @that 周|星期|礼拜")
def week_around(chain: Chain) -> Chain | None:
    return (*chain, Part("around", unit="week")) if chain[-1].unit == "days" else None


@rule("DATE", "DATE EDGE", script="chinese")
def edge(chain: Chain, side: Kind) -> Chain | None:
    return (*chain, Part(side)) if is_smaller("week", chain[-1].unit) else None


rule("DATE", "the? EDGE DATE", script="latin")(lambda side, chain: (*chain, Part(side)))
rule("DATE", "the? EDGE the? UNIT", script="latin")(lambda side, unit: (Part(side, cycle=unit),))
