"""What a question wants of inspection. It reads no database."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal

from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import MEASURES, of_kind
from apps.ads.query.catalog import EMPTY
from apps.advisor.inspection.rules import frames
from apps.advisor.inspection.tools import Change
from apps.phrases.numerals import match_number
from apps.phrases.spelling import normalise

# Words that may stand around any of these wishes. Any other makes it a question about something else.
AROUND = re.compile(
    r"请问|请|麻烦|你好|你|帮我|帮忙|给我|替我|告诉我|我们|我|咱们?|这个|整个|全部|所有|整体|当前|目前|现在|最近|近期|这几天|这两天|今天|今日|昨天"
    r"|推广|广告|投放|账户|账号|帐户|帐号|店铺|店里|计划|数据|一下|一遍|一次|一轮|看看|瞅瞅|瞧瞧|瞅|看下|查查|查看|列出|显示|立即|马上|重新|开始|进行|执行|全面|是否|存在"
    r"|\b(?:before|ahead of) (?:the|my|our) (?:\w+ )?(?:call|meeting|review)\b|[不没](?=\W*$)"
    r"|[的了吗呢吧啊呀都还再先下看做跑来个把给]|(?<!什)么|(?<!哪)里|(?<![检排巡])查"
    r"|\b(?:please|pls|hi|hey|can|could|would|you|me|i|we|my|our|the|this|an?|is|are|there|do|does|have|has|with|in|on|of|for|"
    r"to|and|ad|ads|account|campaigns?|plans?|today|now|right|currently|lately|recently|show|list|tell|give|see|run|all|current|"
    r"latest|again|quick|full|s|that|up|going|at|moment)\b|[\W_]"
)
TROUBLE = r"(?:问题|异常|毛病|风险|隐患|状况|故障|告警|预警|不对劲?|不正常)(?:地方|情况)?"
# Why the asker has not looked.
ABSENCE = re.compile(
    r"^[^,.]{0,8}(?:没[看管盯登]|出差|休假|放假|请假|不在)[^,.]{0,6}[,.]"
    r"|^[^,.]{0,20}\b(?:away|on (?:holiday|vacation|leave)|out of (?:the )?office"
    r"|(?:just|got|i'?m) back)\b[^,.]{0,24}[,.]"
    r"|\b(?:while|since) (?:i|we) (?:was|were|have been) (?:away|out|gone|off)\b"
)
INSPECTION = re.compile(
    r"(?:[检排巡]查|巡检|体检)?(?:(?:有没有|有无|有|出|出现|发现|哪里|哪儿|哪些|哪有?)+(?:什么|啥|哪些)?|什么|啥)"
    rf"(?:(?:需要|待|未)处理)?{TROUBLE}(?:没有?|需要处理|要处理)?"
    r"|(?:健康)?(?:巡检|体检|巡查|检查|排查|自检)(?:结果|报告|发现|问题|异常|发现什么)?|(?:待|未)处理(?:问题|异常)|异常(?:情况|列表|检测)?"
    r"|(?:没有?|有没有)?出(?:什么|啥)?(?:事儿?|岔子|乱子)|没有?出?(?:什么|啥)(?:问题|异常|状况|毛病)"
    r"|(?:did)?(?:any|some)thing(?:break|broke|(?:go|gone|went)wrong)"
    r"|一切正常|健康(?:不健康|状况|度)?|正不正常|有(?:什么|啥|没有)(?:需?要|值得|该)(?:注意|留意|关注|处理)(?:地方|问题)?"
    r"|(?:check|checkif|checkwhether)?(?:any|what)?(?:(?:any|some)thing)?(?:problems?|issues?|anomal(?:y|ies)|warnings|redflags)"
    r"(?:(?:should|need)(?:know|worry)about)?"
    r"|(?:check|checkif)?(?:anything|something|what|whats)(?:wrong|broken|fire|urgent|weird|unusual|off|odd|amiss|needs?attention|"
    r"(?:should|need)?(?:know|worry|(?:be)?(?:worried|concerned))about)"
    r"|(?:any|what)?(?:open|new)?findings|inspect(?:ion)?(?:results?)?|healthcheck|checkup|checkhealth|check|audit|scan|healthy"
    r"|everything(?:ok|okay|fine|alright|normal)|anyalerts"
)
# Alone, these could be about anything.
NEEDS_ACCOUNT = re.compile(r"检查|排查|自检|健康.*|正不正常|异常|有问题|check|audit|scan|healthy|problems?|issues?")
ACCOUNT = re.compile(r"推广|广告|投放|[账帐][户号]|店|计划|account|\bads?\b|campaign")
RULE = r"(?:(?:提醒|预警|告警|监控|巡检)?规则|提醒|alertrules?|alerts?|rules?)"
LISTING = re.compile(rf"(?:有|设置?|设定|添?加|过|哪些|什么|啥|what|which|did)*{RULE}(?:列表|有哪些|有什么|set|added)?")
OWN = re.compile(r"我|提醒|预警|告警|监控|巡检|\b(?:my|our|i|list|alerts?)\b")
CHANGES: dict[Change, str] = {
    "pause": "暂停|停用|停掉|关闭|关掉|pause|disable|turnoff|stop|mute",
    "resume": "恢复|启用|开启|打开|继续|resume|enable|turn|unpause",
    "delete": "删除|删掉|删|取消|去掉|移除|delete|remove|cancel",
}
WHICH_RULE = rf"(?:第?{frames.NUMBER}[条号]?{RULE}|{RULE}(?:number|no)?{frames.NUMBER}?)"
CHANGING = {
    change: re.compile(rf"(?:{verbs}){WHICH_RULE}|{WHICH_RULE}(?:{verbs})") for change, verbs in CHANGES.items()
}
BOUNDS = ("cmp", "bound", "rise", "fall", "drop", "no", "none", "doubled", "halved", "higher", "lower", "worse")
HOW_TO = re.compile(r"怎么|如何|怎样|为什么|为啥|是什么|什么意思|^(?:how|why|what)\b")
CLOCK = re.compile(r"\d ?(?:点(?!击)|:\d|am\b|pm\b)|早上|晚上|上午|下午|每周|\bevery (?:morning|evening|week|\w+day)\b")
ANY_DAY = date(2020, 12, 31)


@dataclass(frozen=True)
class Wish:
    kind: Literal["inspect", "add", "list", "change"]
    change: Change = "pause"
    number: int | None = None


def wish_in(text: str) -> Wish | None:
    text = normalise(text)
    if frames.ALERT.search(text) and is_rule(text):
        return Wish("add")
    core = AROUND.sub("", ABSENCE.sub("", text))
    if INSPECTION.fullmatch(core) and (ACCOUNT.search(text) or not NEEDS_ACCOUNT.fullmatch(core)):
        return Wish("inspect")
    if LISTING.fullmatch(core) and OWN.search(text):
        return Wish("list")
    for change, pattern in CHANGING.items():
        if found := pattern.fullmatch(core):
            number = match_number(next(filter(None, found.groups()), ""), 0)
            return Wish("change", change, int(number.value) if number else None)
    return None


def is_rule(text: str) -> bool:
    """It sets a condition on a figure. "Remind me at 9" and "tell me when my order ships" do not."""
    if HOW_TO.search(text) or CLOCK.search(text):
        return False
    tokens = Tokeniser(frames.ALERT.sub(" ", text), EMPTY, ANY_DAY).tokens()
    measured = of_kind(tokens, *MEASURES) or any(each.value == "metric" for each in of_kind(tokens, "cannot"))
    bounded = of_kind(tokens, *BOUNDS) or (of_kind(tokens, "to", "instead") and of_kind(tokens, "number"))
    return bool(measured and (bounded or frames.EXCEEDS.search(text)))
