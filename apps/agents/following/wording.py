"""Fills in what a follow-up leaves unsaid, from the words of the question before it."""

import re
from collections.abc import Iterable
from datetime import date

from apps.core.text import width
from apps.tools.slots.mentions import QUOTED, Mention, Question

Span = tuple[int, int]

LONGEST = 60  # Latin letters
ENDS = " ?？。.!！~"
ASKING = re.compile(
    r"[吗么几哪谁啥]|多少|多久|多大|多长|如何|怎样|咋|为何|是否|能否|可否|([能可是有会要行对])[不没]\1"
    r"|(?:^|\b(?:and|but|so) )(?:is|are|was|were|do|does|did|can|could|should|will|would|has|have)\b"
    r"|\b(?:what|which|who|why|how|when|where)\b",
    re.IGNORECASE,
)
ELLIPSIS = re.compile(
    r"(?:那么?|还有)?[,， ]*(?:如果是|要是|换成|改成)?(.+?)(?:的话)?呢"
    r"|(?:那么?)?(?:换成|改成|再查一?下?|再看看?)(.+?)吧?|那么?(.+)"
    r"|(?:(?:and|ok|okay|so),? )?(?:what|how) about (.+)|(?:and|same|now)(?: the same)? (.+)",
    re.IGNORECASE,
)
PREPOSITION = r"(?:for|of|on|in|with|about|at|to)"
PRONOUN = re.compile(
    r"(?<!其)它们?|[这那]个(?=[的是怎如有能可要会多在为])"
    r"|(?<!\bis )\b(?:it|its|they|them|their)\b|(?<=\bis )it\b(?! \w+ (?:to|that)\b)|\b(?:that|this)(?= mean|$)",
    re.IGNORECASE,
)
POINTING = re.compile(
    r"[这那该此][个些笔单张条款种](?!月|星期|礼拜|周|季度)|其中|上述|刚才|[这那]么"
    r"|\b(?:that|those|these)\b(?! (?:is|are|can|have|has|i|we|you)\b)",
    re.IGNORECASE,
)
NEEDS_AN_OBJECT = "(?:提高|提升|降低|优化|计?算|开[通启]|关闭?|设置|使?用|[收扣计]费|修?改|调整?|申请|查?看|查询?|操作)"
# A question that names nothing: 怎么提高, 要多久.
BARE = re.compile(
    rf"(?:那么?)?((?:[又要该]|应该|具体|一般)?(?:怎么|如何|怎样|咋){NEEDS_AN_OBJECT}|为什么|为啥"
    r"|(?:需?要|得)?(?:多久|多少钱|多长时间)(?:到账|生效)?|有(?:什么|啥|哪些)(?:用|作用|影响|要求|条件|限制|好处))[呢啊呀的]?|(why)",
    re.IGNORECASE,
)
OPENING = re.compile(r"(?:请问一?下?|我想(?:知道|了解|问)一?下?|(?:帮我)?(?:介绍|解释|查|说)一?下|那么?|[,， ])*")
SUBJECTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:什么是|啥是|什么叫做?|啥叫|何为)(.+?)[啊呀呢]?$",
        r"(?:怎么|如何|怎样)[一-鿿]{2}(.{2,}?)[啊呀呢]?$",
        r"(.{2,}?)(?:的|是|指|应?该|要|需要|怎|如何|咋|多少|多久|有|能|可以|支持|为什么|在哪|什么|啥)",
        rf".*\b{PREPOSITION} (?:an? |the |my )?((?:(?!\b{PREPOSITION}\b).)+)$",
        r"(?:what(?: is|'s| are)|explain|define) (?:an? |the )?(.+)",
        r"(?:how|what|when|why|where)(?: \w+)? (?:do|can|should) (?:i|we|you) \w+ (?:an? |the |my )?(.+)",
        r"(?:how|what|when|why|where)(?: \w+)? (?:does|do|is|are) (?:an? |the |my )?(.+) \w+$",
    )
]
PROPER = re.compile(r"(?<![A-Za-z])[A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+)*")
ORDINARY = re.compile(r"please|tell|show|explain|define|find|check|give|the|my", re.IGNORECASE)


def topic_of(text: str) -> str:
    """Of 那直通车呢 or "and for order A2?", the new thing alone. Blank for any other kind of question."""
    found = ELLIPSIS.fullmatch(text.strip(ENDS)) if width(text) <= LONGEST else None
    topic = next(filter(None, found.groups())).strip() if found else ""
    return "" if ASKING.search(topic) else re.sub(rf"(?i)^(?:{PREPOSITION} )?(?:the )?", "", topic)


def leans(text: str) -> bool:
    """It cannot be understood without what came before."""
    text = QUOTED.sub("_", text).strip(ENDS)
    return width(text) <= LONGEST and bool(
        topic_of(text) or BARE.fullmatch(text) or PRONOUN.search(text) or POINTING.search(text)
    )


def with_values(earlier: str, text: str, today: date) -> str:
    """The earlier question with another id, date or number. Blank unless each has one clear place."""
    new = values_in(Question(topic_of(text)), today)
    before = Question(earlier)
    old, changes = values_in(before, today), {}
    for value in new:
        places = [each for each in old if each.kind == value.kind]
        if len(places) != 1 or places[0] in changes:
            return ""
        changes[places[0]] = value
    topic = Question(topic_of(text))
    # Whatever else it says must be a word that was there already, as "order" is in "and order A2?".
    rest = swapped(topic.normal, [((each.start, each.end), " ") for each in new]).replace("的", " ")
    if not changes or any(word not in before.normal for word in rest.split()):
        return ""
    return swapped(before.typed, [((at.start, at.end), topic.typed[by.start : by.end]) for at, by in changes.items()])


def with_subject(earlier: str, text: str, today: date) -> str:
    """The earlier question about a new subject, or the new question about the earlier subject. Blank if neither."""
    text, topic = text.strip(ENDS), topic_of(text)
    if topic:
        is_value = any(each.kind in ("period", "number") for each in values_in(Question(topic), today))
        place = None if is_value or PRONOUN.search(topic) else place_for(topic, earlier)
        if place:
            return swapped(earlier, [(place, topic)])
    if not (span := subject_in(earlier)):
        return ""
    subject = earlier[slice(*span)]
    if pronoun := PRONOUN.search(text):
        whose = f"{subject}'s" if pronoun[0].lower() in ("its", "their") else subject
        return re.sub(r"(?i)^(?:那么?|and )", "", swapped(text, [(pronoun.span(), whose)]))
    bare = BARE.fullmatch(text)
    return f"{subject}{bare[1]}" if bare and bare[1] else ""


def values_in(question: Question, today: date) -> list[Mention]:
    return [each for each in question.mentions(today, ()) if each.kind != "word"]


def place_for(topic: str, earlier: str) -> Span | None:
    """The words that it stands in for: those that end as it does, a name for a name, or else the subject."""
    subject = subject_in(earlier)
    for phrase in re.finditer(r"(?<=的)[一-鿿]{2,}?(?=是|有|怎|如何|[?？]|$)", earlier):
        if phrase[0][-2:] == topic[-2:]:
            return phrase.span()
    names = [each for each in PROPER.finditer(earlier) if not (ASKING.match(each[0]) or ORDINARY.fullmatch(each[0]))]
    if PROPER.fullmatch(topic) and len(names) == 1:
        return names[0].span()
    return subject


def subject_in(question: str) -> Span | None:
    question = question.rstrip(ENDS)
    if len(quoted := list(QUOTED.finditer(question))) == 1:
        return quoted[0].span()
    opening = OPENING.match(question)
    start = opening.end() if opening else 0
    return next((found.span(1) for each in SUBJECTS if (found := each.match(question, start))), None)


def swapped(text: str, changes: Iterable[tuple[Span, str]]) -> str:
    for (start, end), words in sorted(changes, reverse=True):
        text = text[:start] + words + text[end:]
    return text
