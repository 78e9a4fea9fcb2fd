"""Lengths of time, and stretches counted back from today: 近7天, the previous week, 3天前."""

from apps.phrases.dates.chart import Rules
from apps.phrases.dates.parts import TODAY, VAGUE, Length, Part, Phrase
from apps.phrases.period import Unit

rule = Rules()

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
@rule("PHRASE", "the? @recent NUMBER @to|or|、? NUMBER 个? UNIT|NAMED", "@recent NUMBER 个? 来|多 个? UNIT|NAMED")
@rule("PHRASE", "the? @recent|@earlier NUMBER @workdays", "LOOSE 、 NUMBER NAMED")
@rule("PHRASE", "early|mid|late|earlier -|in? DATE", "the? middle of DATE", "DATE 左右|前后")
def vague(*_: object) -> Phrase:
    return Phrase((VAGUE,))
