"""The words around a rule's condition: the wish to be told, the days in a row, and what a change is measured from."""

import re
from dataclasses import dataclass
from typing import Self

from apps.ads.language.tokeniser import Tokeniser

NUMBER = r"(\d+|[一二两三四五六七八九十]+|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fourteen))"
IF = r"(?:if|when(?:ever)?|once|as soon as|in case|should|any ?time|every time|each time)"

# These ask for an alert. "Tell me if" and 告诉我 alone only ask a question.
ALERT = re.compile(
    r"(?:的话|的时候|时|后)?[, ]*(?:就|则|要|请|麻烦|记得|一定|马上|立刻|立即|及时|自动|帮我|给我|跟我)*"
    r"(?:(?:提醒|通知|警告)(?:一下|下)?我们?(?:一下|一声)?|(?:提醒|通知)(?:一?下)?(?=[.。! ]*$)"
    r"|(?:发个?|发条|发出|触发)?(?:报警|告警|预警)|发[个条]?(?:消息|通知|提醒)(?:给我)?)"
    r"|(?:的话|的时候|时)?[, ]*(?:就|时|的话|的时候)[, ]*(?:请|要|马上|立刻)?"
    r"(?:告诉我|叫我|喊我|[跟和]我说|提示我)(?:一下|一声)?"
    r"|(?:告诉我|叫我|喊我|[跟和]我说)一声|(?:(?<=\d)|(?<=%))[元块]?了(?:告诉我|叫我|喊我|[跟和]我说)(?=\W*$)"
    r"|\bflag(?= any .{1,60} (?:goes|drops|falls|rises|dips|climbs)\b)"
    r"|(?:帮我|给我)?(?:添加|新增|新建|增加|创建|设置|设定|加|设|建)一?[个条]?(?:提醒|预警|告警|监控|巡检)?"
    r"(?:规则|提醒|预警|告警|监控):?"
    r"|\b(?:(?:alert|notify|warn|ping|remind|message) (?:me|us)"
    r"|(?:send|give) (?:me|us) an? (?:alert|notice|notification|warning|heads.?up)"
    r"|i(?: want| need|'?d like| would like) (?:an? (?:alert|warning|notification|heads.?up)"
    r"|to be (?:alerted|notified|warned|told))"
    r"|(?:add|create|set(?: up)?|make|new) (?:an? )?(?:new )?(?:alert rule|alert|rule|alarm):?(?: for)?"
    rf"|(?:tell me|let me know)(?= (?!if){IF}\b)|let me know(?= if\b)|(?:alert|flag it)(?= {IF}\b))"
)
CONDITIONAL = re.compile(
    rf"如果|要是|假如|一旦|只要|万一|每当|^当(?![天日月])|若|以后|今后|(?:[帮给替]我)?(?:盯|留意|关注|看)(?:[着住紧](?:点(?!击))?|一下)"
    rf"|\b{IF}\b|\b(?:ever|from now on|keep an eye on|please|can you|could you)\b"
)
STREAK = re.compile(
    rf"(?:连续|连着|持续|接连|连) ?{NUMBER} ?个?[天日]都?"
    rf"|(?:(?:for|on) )?{NUMBER} (?:(?:consecutive|straight) days|days? (?:in a row|running|straight|consecutively))"
    rf"|for {NUMBER} days"
)
A_WEEK_RUNNING = re.compile(r"(?:连续|持续)一(?:周|个星期)都?|for a (?:whole |full )?week")
OTHER_STREAK = re.compile(r"连续|持续|in a row|consecutive")
ONE_DAY = re.compile(
    r"(?<![前上平均])(?:任何|任意|某|哪|有|每)?一天(?:之?内|里)?|单[日天]|当[日天]|每[天日]|[某哪]天|日(?=花费|消耗|成交|点击|展现|订单)"
    r"|\b(?:(?:in|on|within|for) )?(?:a single|any|a|one|per|each|every) day\b|\bdaily\b(?! av)|/ ?day\b"
)
THAN = r"(?:from|vs\.?|versus|than|against|on|compared (?:to|with))"
LAGS = {
    1: re.compile(
        rf"(?:相?比|较)(?:前一[天日]|上一[天日]|头一?天|昨[天日])|日环比|\bday.(?:over|on).day\b|\bovernight\b"
        rf"|\b{THAN} (?:the )?(?:day before|previous day|prior day|yesterday)\b"
    ),
    7: re.compile(rf"(?:相?比|较)上周同一?[天日期]|周同比|\b{THAN} the same day (?:last week|a week (?:ago|earlier))"),
}
WEEK_ON_WEEK = re.compile(
    rf"(?:相?比|较)(?:上|前)一?周|周环比"
    rf"|\bweek.(?:over|on).week\b|\b{THAN} (?:the )?(?:last week|previous week|week before)"
)
# Only before an amount are these verbs: "tops" are also clothes.
EXCEEDS = re.compile(
    r"\b(?:tops|passes|breaks|overshoots|outstrips)(?= [$¥€£]?\d[\d,.]*(?![\d,.]| (?:campaign|plan|product|keyword)))"
)
# "Any campaign" is each of them in turn, which is how the grammar reads the bare noun.
ANY = re.compile(
    r"有?(?:任何|任意|任一|某)一?[个条款]?|(?:有|单)一?[个条款]?(?=计划|商品|宝贝|关键词|单元)"
    r"|\b(?:any|one) of (?:my|our|the)\b"
    r"|\b(?:any|some|an?)\b(?= (?:campaign|plan|product|keyword|ad group|search term|creative|audience))"
    r"|\b(?:goes|go|gets|stays?|remains?|comes in|ends up)\b"
)


@dataclass
class Frame:
    """A normalised sentence from which phrases are taken out. Names stay whole, whatever words they hold."""

    text: str
    names: list[tuple[int, int]]

    @classmethod
    def of(cls, tokeniser: Tokeniser) -> Self:
        return cls(tokeniser.text, [(each.start, each.end) for each in tokeniser.tokens() if each.kind == "name"])

    def spell_bounds(self) -> None:
        for match in self.take(EXCEEDS):
            self.text = f"{self.text[: match.start()]}>{self.text[match.start() + 1 :]}"

    def take(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Blanks take their place, so that the names stay where they were."""
        found = [
            match
            for match in pattern.finditer(self.text)
            if not any(start < match.end() and match.start() < end for start, end in self.names)
        ]
        for match in found:
            self.text = self.text[: match.start()] + " " * len(match[0]) + self.text[match.end() :]
        return found
