"""Reads a request for a briefing, or about its hour. Every word must be accounted for, or it is no such request."""

import re
from dataclasses import dataclass
from datetime import time
from typing import Literal

from apps.advisor.briefings.digest import Edition
from apps.phrases.numerals import match_number
from apps.phrases.spelling import normalise

LONGEST = 140
PAPER = r"(?:brief(?:ing)?|digest|report|recap|summary|update|round-?up|run-?down)s?"
KINDS: dict[Edition, str] = {
    # "Last week's report" is a question about the data.
    "weekly": rf"[每本上]?周简报|周报|\bweekly {PAPER}\b|\bweek'?s briefing\b",
    "evening": rf"晚报|晚间(?:简报|报告)|\b(?:evening|night(?:ly)?|tonight'?s|end[ -]of[ -]day)(?:'s)? {PAPER}\b",
    "morning": rf"[早晨日]报|(?:[早晨]间|每日)(?:简报|报告)|\b(?:morning|daily)(?:'s)? {PAPER}\b",
}
ANY_KIND = r"简报|\bbriefings?\b|\b(?:brief me|catch me up|fill me in)\b(?: on (?:how )?yesterday(?: went)?\b)?"
FIGURE = r"[\d零一二两三四五六七八九十]{1,3}"
CLOCK = (
    rf"(?P<hour>{FIGURE}) ?(?:[点时]钟?整?(?:(?P<part>半|一刻|三刻)|(?P<minute>{FIGURE})分?)?|[:.](?P<digits>\d\d))"
    r"|(?:(?<=\bat )|(?<=\bto )|(?<=\bfor )|(?=\d\d? ?(?:[ap]\.?m|o'?clock)))(?P<bare>\d\d?)(?![\d:点])"
    r"|(?P<noon>\bnoon\b)"
)
PARTS = {"半": 30, "一刻": 15, "三刻": 45}
EARLY = r"早上|早晨|上午|清晨|凌晨|(?<![a-z])a\.?m\b|\bmornings?\b"
LATE = r"下午|晚上|傍晚|夜里|(?<![a-z])p\.?m\b|\b(?:afternoon|evening|night)s?\b"
WEEKDAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
WEEKDAY = rf"(?:周|星期|礼拜)(?P<zh>[一二三四五六日天])(?![点时])|\b(?P<en>{'|'.join(WEEKDAYS)})days?\b"
STOP = (
    r"取消|退订|停止|停掉|停发|暂停|关闭|关掉|不要再?|不用再?|不需要|不想再?|别再?"
    r"|\b(?:stop|cancel|pause|unsubscribe|disable|off|no more|don'?t|do not)\b"
)
START = (
    r"每个?[天日早晚周]?|天天|定时|订阅|开启|打开(?=.*推送)|恢复|改|调整?|设置?|换"
    r"|\b(?:every ?day|every|each|daily|subscribe|schedule|resume|enable|turn|move|change|set)\b"
)
WHEN = r"几点|什么时候|\b(?:when|what time)\b"
YESTERDAY = r"昨[天日晚]|\b(?:yesterday|last night)(?:'?s)?\b"
FILLER = re.compile(
    r"今[天日早晚]|[本这上]一?个?周|最新|请|麻烦|帮忙?|给|我们?|想|要|能不能|可以|能|发送?|推送?|收到?|生成|查?看|打开"
    r"|出|写|做|来|一[下份个]|[份个下把将的了吧呢吗啊呀哦到成为在是再都]|中午"
    r"|以后|时间|准时|账户|店铺|推广|投放|广告|谢谢|你好|早安|怎么样|内容|有什么"
    r"|\b(?:today|tonight|what|it|i)(?:'?s|'d)?\b|\b(?:please|pls|can|could|would|will|you|me|my|our|us|the|an?|this"
    r"|last|latest|week|day|show|give|get|send(?:ing)?|sent|see|read|open|want|like|need|have|is|do|does|in|on|at|to|for"
    r"|from|of|up|back|time|now|any ?more|again|come|arrive|account|ads?"
    r"|good|hi|hello|thanks|o'?clock|generate|write)\b"
    r"|[\W_]"
)


@dataclass(frozen=True)
class Wish:
    does: Literal["show", "start", "stop", "tell"]
    kind: Edition
    days_ago: int = 0
    # None where the hour is left as it is.
    at: time | None = None
    weekday: int | None = None
    has_bad_time: bool = False


class Words:
    """What is left of a request."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(pattern, self.text)
        self.text = re.sub(pattern, " ", self.text)
        return found


def wish_in(text: str) -> Wish | None:
    if len(text) > LONGEST or not re.search(rf"报|{PAPER}|{ANY_KIND}", text := normalise(text).replace("’", "'")):
        return None
    if re.match(r"what(?:'s| is) an? ", text):
        return None
    words = Words(text)
    named = [kind for kind, pattern in KINDS.items() if words.take(pattern)]
    is_briefing = words.take(ANY_KIND)
    if len(named) > 1 or not (named or is_briefing) or len(re.findall(CLOCK, words.text)) > 1:
        return None
    weekday, clock = words.take(WEEKDAY), words.take(CLOCK)
    is_weekly = bool(weekday or (not named and words.take(r"\bweek(?:ly)?\b|[本这上]周|(?<=每)周")))
    is_early, is_late = words.take(EARLY), words.take(LATE) or re.search("[每今]晚|tonight", text)
    stops, asks_when, is_yesterday = words.take(STOP), words.take(WHEN), words.take(YESTERDAY)
    starts = words.take(START)
    kind: Edition = named[0] if named else "weekly" if is_weekly else "evening" if is_late else "morning"
    if (
        FILLER.sub("", words.text)
        or (weekday and kind != "weekly")
        or (weekday and not (starts or clock or "days" in text))
    ):
        return None
    if stops or asks_when:
        return Wish("tell" if asks_when else "stop", kind)
    if not (starts or clock or weekday):
        return Wish("show", kind, days_ago=int(bool(is_yesterday)))
    is_afternoon = bool(is_late or "中午" in text or (kind == "evening" and not is_early))
    try:
        at = time_of(clock, is_afternoon, is_noon="中午" in text) if clock else None
    except ValueError:
        return Wish("start", kind, has_bad_time=True)
    return Wish("start", kind, at=at, weekday=weekday_of(weekday) if weekday else None)


def time_of(clock: re.Match[str], is_afternoon: bool, is_noon: bool) -> time:
    if clock["noon"]:
        return time(12)
    written = clock["hour"] or clock["bare"]
    hour = number(written)
    minute = PARTS.get(clock["part"]) or number((clock["minute"] or clock["digits"] or "0").lstrip("零0") or "0")
    if hour == 12 and re.search(r"(?<![a-z])a\.?m\b|凌晨|晚上|夜里", clock.string):
        hour = 0
    elif is_afternoon and not written.startswith("0") and hour < (3 if is_noon else 12):
        hour += 12
    return time(hour, minute)


def number(text: str) -> int:
    if text.isascii():
        return int(text)
    if not (found := match_number(text, 0)) or found.end < len(text):
        raise ValueError(text)
    return int(found.value)


def weekday_of(found: re.Match[str]) -> int:
    return WEEKDAYS.index(found["en"]) if found["en"] else min("一二三四五六日天".index(found["zh"]), 6)
