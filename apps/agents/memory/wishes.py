"""What a message asks of long-term memory, if anything. It is strict, since it is read before any other agent."""

import re
from dataclasses import dataclass
from typing import Literal

from apps.agents.memory.targets import metric_named, plain, target_in

POLITE = r"(?:(?:please|ok(?:ay)?|also|and|[请請]你?|麻烦你?|[帮幫]我|给我|你要?|另外|还有|好的)[,，]? ?)*"
KEEP = (
    r"(?:remember|memori[sz]e|(?:keep|bear) in mind|note down|make a note|(?:don['’]t|do not|never) forget(?! to))\b"
    r"(?: that| this(?=:))?|[记記](?:住了?|下来?|一下|着|好)|牢[记記]|(?:别|不要)忘[了记]"
)
DROP = r"(?:forget|stop remembering)\b(?: about| that(?= ))?|忘[掉记記了]|(?:不[用要必]|别)再?[记記][住着]?"
BETWEEN = r"[\s,，:：]*"
REMEMBERING = (
    re.compile(rf"{POLITE}(?:{KEEP}){BETWEEN}(?P<words>.+)", re.IGNORECASE | re.DOTALL),
    re.compile(
        rf"(?P<words>.+?)[,，.。;；] ?{POLITE}"
        r"(?:remember (?:that|this|it)|[记記](?:住了?|一下|下来)[哦啊吧]?)[.。!！]?",
        re.IGNORECASE | re.DOTALL,
    ),
    re.compile(rf"{POLITE}(?:can|could|will|would) you (?:please )?remember that (?P<words>[^?]+)\??", re.IGNORECASE),
)
FORGETTING = (
    re.compile(rf"{POLITE}(?:{DROP}){BETWEEN}(?P<words>.+)", re.IGNORECASE | re.DOTALL),
    re.compile(rf"{POLITE}把(?P<words>.+?)都?忘[掉记了]了?吧?[.。!！]?", re.IGNORECASE),
)
# These verbs are for tools too, so they count only for a target or for all memories.
DELETING = re.compile(rf"{POLITE}(?:(?:delete|remove|clear|erase) |删[除掉]|清[除空]|取消)(?P<words>.+)")
MEMORIES = r"(?:all )?(?:of )?(?:my|your) (?:memory|memories|preferences)|(?:我的|你的|所有|全部|的)*(?:记忆|偏好)"
EVERYTHING = re.compile(
    rf"{MEMORIES}|(?:everything|all)(?: about me| you (?:know|remember)(?: about me)?| i (?:have )?told you)?"
    r"|(?:关于我的)?(?:一切|全部|所有)(?:的?(?:内容|事情?))?"
)
CONFIRMED = re.compile(r"yes,? forget everything|确认忘掉全部")
SHOWING = re.compile(
    rf"{POLITE}(?:what (?:do|did) you remember|what have you remembered|what do you know(?= about me))(?: about me)?"
    rf"|{POLITE}(?:show(?: me)? |list |what are |查?看(?:看|一下)?|列出|显示)?(?:{MEMORIES})(?:有哪些|是什么|有什么)?"
    r"|你?(?:都|还|现在)*记[得住着]了?(?:关于)?(?:我的?)?些?(?:什么|哪些|啥)(?:事情?|内容|东西|偏好)?[了呢]?"
)
ASKING_TARGET = re.compile(
    r"(?:what(?: is|'s| was)|do you remember) (?P<a>(?:my|our) .+)"
    r"|(?:你还?记得)?(?P<b>(?:我|咱).+?) ?(?:是多少|是几|是什么|多少|吗)(?:来着)?"
)
QUESTION = re.compile(
    r"[?？吗呢]\W*$|多少|怎么|什么|如何|哪|是否|^(?:what|when|which|how|why|who|where)\b", re.IGNORECASE
)
# A further request after the thing to remember. The controller splits such a message.
FURTHER = re.compile(
    r"(?:[,，;；。!！\n]|\. | and )\s*(?:and |then |now |also |please |再|然后|顺便|另外|请|帮我|给我)*"
    r"(?:(?:show|list|give|tell|compare|find|check|what|which|how|why|top \d+)\b|查|看[看一下]|列出|对比|分析"
    r"|昨天|今天|[上本这]个?[周月]|最近|近\d)",
    re.IGNORECASE,
)
VAGUE = re.compile(r"it|that|this|them|me|这个?|那个?|它|我|[了吧哦啊]*|\W*")
QUOTED = re.compile(r"[“\"「](.+)[”\"」][.。]?", re.DOTALL)


@dataclass(frozen=True)
class Wish:
    kind: Literal["remember", "forget", "forget_all", "forget_all_confirmed", "show"]
    # The user's own, as they typed them.
    words: str = ""
    # Of the target that is asked about, or is to be forgotten.
    metric: str = ""
    # It holds only if there is a memory for it to change.
    is_doubtful: bool = False


def wish_in(text: str) -> Wish | None:
    said = plain(text).rstrip("?")
    if SHOWING.fullmatch(said):
        return Wish("show")
    if CONFIRMED.fullmatch(said):
        return Wish("forget_all_confirmed")
    if (asked := ASKING_TARGET.fullmatch(said)) and (metric := metric_named(asked["a"] or asked["b"])):
        return Wish("show", metric=metric)
    if target := target_in(text):
        return Wish("remember", text, target.metric, target.is_doubtful)
    if words := words_after(REMEMBERING, text):
        return Wish("remember", words)
    if deleted := DELETING.fullmatch(said):
        if metric := metric_named(deleted["words"]):
            return Wish("forget", metric=metric, is_doubtful=True)
        return Wish("forget_all") if re.fullmatch(MEMORIES, deleted["words"]) else None
    if not (words := words_after(FORGETTING, text)):
        return None
    if EVERYTHING.fullmatch(plain(words)):
        return Wish("forget_all")
    metric = metric_named(words)
    return Wish("forget", words, metric, is_doubtful=not metric)


def words_after(patterns: tuple[re.Pattern[str], ...], text: str) -> str:
    words = next((found["words"].strip() for each in patterns if (found := each.fullmatch(text.strip()))), "")
    if quoted := QUOTED.fullmatch(words):
        return quoted[1]
    return "" if VAGUE.fullmatch(plain(words)) or QUESTION.search(words) or FURTHER.search(words) else words
