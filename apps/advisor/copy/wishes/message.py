"""A message being read, and the words that every kind of wish shares."""

import re
from dataclasses import dataclass, field
from typing import Literal

from apps.advisor.copy.patterns import Style
from apps.advisor.copy.placements import Kind, Limit
from apps.advisor.copy.screen.spelt import aligned

# Words that were read are overwritten with this, so that the rest keep their places.
TAKEN = "\x00"
NUMBER = (
    r"(?:\d{1,4}|[一二两三四五六七八九十]{1,3}|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b)"
)
TITLES = r"标题|广告语|广告词|宣传语|口号|(?<![a-z])(?:headlines?|titles?|slogans?|taglines?)\b"
POINTS = r"卖点|描述|\b(?:selling points?|bullet points?|bullets|descriptions?|primary text)\b"
COPY = r"copy|ad text|something (?:catchy|punchy|snappy)"
NOUN = rf"(?:广告|推广|创意|商品|产品|宝贝|营销|宣传|\b(?:ad|product) )?(?:{TITLES}|{POINTS}|文案|\b(?:{COPY})\b)"
NOUNS = re.compile(rf"{NOUN}(?:(?:[和与及跟、+/]| and | & )(?:{NUMBER} ?[个条句]? ?)?{NOUN})*")
MEASURE = rf"(?:(?:{NUMBER}|几) ?[个条句组版段套则]|一?[些点批]|一?下|[个条句段](?![纹性]))"
STRONG = rf"(?:撰写|编写|改写|重写|写(?![字真作的得了着])|生成|创作|提炼|润色)出?{MEASURE}?"
ASKS_ABOUT = re.compile(
    r"怎么|怎样|如何|为什么|为啥|什么|哪|多少|几个字|技巧|方法|规[定则范]"
    r"|注意|是否|会不会|要不要|被拒|驳回|教程|时候|的时"
    r"|\b(?:how|why|what|which|when|where|who|should|tips?|rules?|rejected|disapproved|does|did)\b"
)
REPORTS = re.compile(
    r"花费|花了|消耗|点击[率量数]|展现|曝光|转化|成交|投产|出价|预算|报表"
    r"|数据|排[名行]|订单|计划|关键词|[日周月简早晚]报|诊断|提醒"
    r"|昨天|今天|上周|本周|上个?月|本月|[近前]\d+天|(?<![a-z])(?:roi|roas"
    r"|ctr|cpc|cvr|spend|spent|clicks|impressions|conversions"
    r"|revenue|budgets?|bids?|reports?|campaigns?|keywords?|orders|yesterday"
    r"|last (?:week|month)|briefing|performance)(?![a-z])"
)
QUESTION = re.compile(
    rf"{ASKS_ABOUT.pattern}|[?吗呢]\s*$|帮我|查一?下|^(?:show|list|is|are|can|do|tell|track|cancel)\b"
)
SMALL_TALK = re.compile(
    r"(?:你好|您好|谢谢你?|好的?|嗯+|算了|不用了?|不写了|取消|再见|hi|hello"
    r"|hey|thanks|thank you|ok|okay|no|yes|never mind|bye)\W*"
)
CONCERN = (
    r"违禁|禁用词|禁词|极限词|极限用语|敏感词|绝对化|违规|违法|违反|合规|合法|广告法|过审|夸大"
    r"|\b(?:(?:banned|forbidden|prohibited|restricted|risky) (?:words?|terms?"
    r"|claims?)|superlatives?|complian(?:t|ce)|(?:il)?legal"
    r"|advertising law|ad law)\b"
)


@dataclass(frozen=True)
class Wish:
    kind: Literal["write", "check", "change"]
    # The facts to write from, or to check against.
    facts: str = ""
    lines: tuple[str, ...] = ()
    placement: str = ""
    length: Limit | None = None
    kinds: tuple[Kind, ...] = ()
    counts: dict[Kind | None, int] = field(default_factory=dict)
    language: str = ""
    style: Style | None = None
    tone: str = ""
    change: str = ""


class Message:
    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, aligned(typed)

    def take(self, pattern: re.Pattern[str], start: int = 0, end: int | None = None) -> re.Match[str] | None:
        found = pattern.search(self.text, start, len(self.text) if end is None else end)
        if found:
            self.text = self.text[: found.start()] + TAKEN * len(found[0]) + self.text[found.end() :]
        return found

    def left(self, start: int, end: int | None = None) -> str:
        pairs = zip(self.typed[start:end], self.text[start:end], strict=True)
        return "".join(typed for typed, read in pairs if read != TAKEN).strip(" ,，:：。")


def is_request(typed: str) -> bool:
    """It asks something, speaks of the reports or is small talk, and so states no facts about a product."""
    text = aligned(typed)
    return bool(QUESTION.search(text) or REPORTS.search(text) or SMALL_TALK.fullmatch(text))
