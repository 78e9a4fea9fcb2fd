"""What a date phrase says, before today's date is known."""

from typing import Literal, NamedTuple

from apps.phrases.period import Period, Unit

Kind = Literal[
    "relative",  # `number` units from today: 上周, yesterday
    "rolling",  # `number` units ending yesterday
    "rolling_to_today",
    "completed",  # the `number` whole calendar units before the current one
    "vague",
    "year",
    "half",
    "third",  # 上旬, 中旬, 下旬
    "nth",  # the `number`th unit of what holds it: a quarter, a month, a week, a day
    "first",  # the first `number` units of what holds it
    "last",
    "before",  # the `number` units just before the part to its left
    "after",
    "ending",  # the `number` units that end with the part to its left
    "starting",
    "moved",  # the part to its left, `number` units later
    "around",  # the calendar unit around the part to its left
    "weekday",  # Monday is 1
    "weekend",
    "festival",
    "sale",
    "start",
    "end",
    "past",  # asks for the latest occurrence that is over, as in "last May"
]


class Edition(NamedTuple):
    """One running of a sale."""

    year: int
    period: Period | None  # None if its dates are unknown, or the account took no part


class Part(NamedTuple):
    """One step that narrows a date. 去年5月3号 is three: last year, its fifth month, that month's third day."""

    kind: Kind
    number: int = 0
    unit: Unit = "days"
    cycle: Unit | None = None  # the unit in which it comes round again; only such a unit can hold it
    name: str = ""
    bare: bool = False  # written as a plain number, so perhaps no date at all
    editions: tuple[Edition, ...] = ()  # of the sale that has this name


Chain = tuple[Part, ...]  # the widest part first


class Length(NamedTuple):
    number: int
    unit: Unit


class Phrase(NamedTuple):
    """One date, or the range from `first` to `last`."""

    first: Chain
    last: Chain = ()
    relative: bool = False

    @property
    def bare(self) -> bool:
        return all(part.bare for part in self.first + self.last)


TODAY = Part("relative")
VAGUE = Part("vague")
UNITS: tuple[Unit, ...] = ("days", "week", "month", "quarter", "year")


def year(number: int, bare: bool = False) -> Part:
    """A year of two digits is the nearest that an ad report could hold."""
    return Part("year", number if number > 99 else number + (2000 if number < 70 else 1900), "year", bare=bare)


def month(number: int, bare: bool = False) -> Part:
    return Part("nth", number, "month", "year", bare=bare)


def day(number: int, bare: bool = False) -> Part:
    return Part("nth", number, "days", "month", bare=bare)


def marked(chain: Chain, bare: bool = False) -> Chain:
    return tuple(part._replace(bare=bare) for part in chain)


def is_smaller(unit: Unit, other: Unit) -> bool:
    return UNITS.index(unit) < UNITS.index(other)


def join(outer: Chain, inner: Chain) -> Chain | None:
    """The inner date within the outer one, if that can hold it."""
    holder, held = outer[-1], inner[0]
    if holder.kind in ("start", "end") or held.cycle is None:
        return None
    if held.kind == "half" and holder.unit == "month":
        return (*outer, held._replace(cycle="month"), *inner[1:])
    # A weekday after a day confirms it, and one after a month is understood, though it names no single period.
    confirms = held.cycle == "week" and holder.cycle != "week"
    whole = holder.kind in ("relative", "year", "nth", "around")
    return outer + inner if confirms or (whole and holder.unit == held.cycle) else None
