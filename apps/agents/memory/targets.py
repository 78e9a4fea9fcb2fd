"""Reads "my target ROI is 3" and 我的目标ROI是3."""

import re
from dataclasses import dataclass

from apps.accounts.models import Member
from apps.agents.memory.models import Memory
from apps.phrases.numerals import match_number
from apps.phrases.spelling import normalise

METRICS = {
    "roi": "roi|roas|return on ad spend|投入产出比|投产比?|产出比|(?:投资)?回报率",
    "cpa": "cpa|cost per order|(?:转化|成交|订单|获客)成本",
    "cpc": "cpc|cost per click|点击(?:单价|成本)",
    "ctr": "ctr|click[- ]through rate|点击率",
    "cvr": "cvr|conversion rate|转化率",
    "acos": "acos|费比",
}
METRIC = f"(?:{'|'.join(METRICS.values())})"
OWNER = r"(?:(?:my|our) (?:new |current )?|(?:我们?|咱们?|本店)(?:店铺?|账户)?的? ?(?:现在|目前)?的?)"
NAMED = rf"(?:the )?(?:(?:target|goal|目标) ?(?P<a>{METRIC})|(?P<b>{METRIC}) ?的?(?:target|goal|目标)值?)"
NAME = re.compile(rf"{OWNER}?{NAMED}")
IS = r"is(?: now)?|should be|=|:|of|(?:现在)?[是为]:?"
BECOMES = r"to|at|as|(?:设置|设定|调整|修改|[设定改调换])[为成到在至]"
STATEMENTS = (
    re.compile(
        rf"(?P<order>(?:please )?(?:set|change|update) |(?:请|帮我)*[把将])?(?P<owner>{OWNER})?{NAMED}"
        rf" ?(?:{IS}|(?P<change>{BECOMES}))? ?(?P<value>.+)"
    ),
    re.compile(
        rf"(?P<owner>{OWNER})(?:target|goal|目标) ?(?:{IS}) ?(?:an? )?(?P<a>{METRIC}) ?(?:{IS}|达?到)? ?(?P<value>.+)"
    ),
    re.compile(
        r"(?P<owner>i am|i'm|we are|we're|i|we) (?:aim(?:ing)? for|target(?:ing)?) an? "
        rf"(?P<a>{METRIC}) of (?P<value>.+)"
    ),
)
BEFORE = re.compile(r"(?:at least|at most|about|above|below|under|至少|不低于|不超过|大概|约)? ?[¥$]?(?:1 ?[:比] ?)?")
AFTER = re.compile(r" ?(?:x|倍|元|块|: ?1)? ?(?:以上|以内|以下|左右|or (?:more|higher|less))?(?: now|了|吧|哦)?")


@dataclass(frozen=True)
class Target:
    metric: str
    value: float
    # "把目标ROI改成3" may be an order for a tool instead.
    is_doubtful: bool = False


def plain(text: str) -> str:
    return normalise(text).strip(" .。!,")


def target_in(text: str) -> Target | None:
    """Only when the text says that and nothing else. "Tents' target ROI is 5" is not the member's target."""
    for statement in STATEMENTS:
        if (found := statement.fullmatch(plain(text))) and (value := value_of(found["value"])) is not None:
            parts = found.groupdict()
            return Target(metric_of(found), value, not parts["owner"] and bool(parts["order"] or parts["change"]))
    return None


def metric_named(text: str) -> str:
    """Of "my target ROI", with no value."""
    return metric_of(found) if (found := NAME.fullmatch(plain(text))) else ""


def metric_of(found: re.Match[str]) -> str:
    return next(metric for metric, words in METRICS.items() if re.fullmatch(words, found["a"] or found["b"]))


def value_of(text: str) -> float | None:
    start = before.end() if (before := BEFORE.match(text)) else 0
    number = match_number(text, start) if start < len(text) else None
    if not number or not AFTER.fullmatch(text, number.end):
        return None
    return float(number.value / 100 if number.percent else number.value)


def target_roi_of(member: Member) -> float | None:
    return Memory.visible_to(member).filter(metric="roi").values_list("target", flat=True).first()
