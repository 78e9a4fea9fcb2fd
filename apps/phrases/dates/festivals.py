"""Festivals and shopping days: their names, and the day on which each falls in a year."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache, partial

from lunar_python import Lunar


def _fixed(month: int, day: int) -> Callable[[int], date]:
    return partial(date, month=month, day=day)


def _weekday(month: int, nth: int, weekday: int, later: int = 0) -> Callable[[int], date]:
    """`later` days after the month's nth such weekday (Monday is 0)."""

    def find(year: int) -> date:
        first = date(year, month, 1)
        return first + timedelta((weekday - first.weekday()) % 7 + 7 * (nth - 1) + later)

    return find


def _lunar(month: int, day: int, later: int = 0) -> Callable[[int], date]:
    return cache(lambda year: date.fromisoformat(Lunar.fromYmd(year, month, day).getSolar().toYmd()) + timedelta(later))


def _solar_term(name: str) -> Callable[[int], date]:
    return cache(lambda year: date.fromisoformat(Lunar.fromYmd(year, 6, 1).getJieQiTable()[name].toYmd()))


_BY_NAMES = {
    "元旦|元旦节|new year's day|new year's": _fixed(1, 1),
    "情人节|valentine's day|valentine's": _fixed(2, 14),
    "38|三八|三八节|38节|3.8节|妇女节|三八妇女节|女王节|女神节|38女王节|38女神节|38妇女节|women's day": _fixed(3, 8),
    "五一|五一节|劳动节|五一劳动节|51劳动节|may day|labour day": _fixed(5, 1),
    "520": _fixed(5, 20),
    "六一|儿童节|六一儿童节|61儿童节|children's day": _fixed(6, 1),
    "618|六一八|六幺八": _fixed(6, 18),
    "independence day": _fixed(7, 4),
    "818": _fixed(8, 18),
    "99大促|99划算节": _fixed(9, 9),
    "教师节": _fixed(9, 10),
    "十一|国庆|国庆节|十一国庆|national day": _fixed(10, 1),
    "万圣节|halloween": _fixed(10, 31),
    "双11|双十一|光棍节|double 11|double eleven|singles' day|single's day": _fixed(11, 11),
    "双12|双十二|double 12|double twelve": _fixed(12, 12),
    "平安夜|christmas eve": _fixed(12, 24),
    "圣诞|圣诞节|christmas|christmas day|xmas": _fixed(12, 25),
    "boxing day": _fixed(12, 26),
    "跨年夜|new year's eve": _fixed(12, 31),
    "母亲节|mother's day": _weekday(5, 2, 6),
    "memorial day": _weekday(6, 1, 0, later=-7),
    "父亲节|father's day": _weekday(6, 3, 6),
    "labor day": _weekday(9, 1, 0),
    "感恩节|thanksgiving|thanksgiving day": _weekday(11, 4, 3),
    "黑五|黑色星期五|black friday": _weekday(11, 4, 3, later=1),
    "网一|网络星期一|cyber monday": _weekday(11, 4, 3, later=4),
    "除夕|大年三十|年三十|chinese new year's eve": _lunar(1, 1, later=-1),
    "春节|大年初一|正月初一|chinese new year|lunar new year|spring festival": _lunar(1, 1),
    "元宵|元宵节|正月十五|lantern festival": _lunar(1, 15),
    "端午|端午节|dragon boat festival": _lunar(5, 5),
    "七夕|七夕节|七夕情人节|qixi|qixi festival": _lunar(7, 7),
    "中秋|中秋节|mid autumn|mid autumn festival": _lunar(8, 15),
    "重阳|重阳节": _lunar(9, 9),
    "清明|清明节|qingming|qingming festival": _solar_term("清明"),
    "冬至": _solar_term("冬至"),
}
FESTIVALS = {name: find for names, find in _BY_NAMES.items() for name in names.split("|")}


def names_of(festival: str) -> frozenset[str]:
    """All the names of the festival that has this one. Empty if none has."""
    return frozenset(name for name, find in FESTIVALS.items() if find is FESTIVALS.get(festival))
