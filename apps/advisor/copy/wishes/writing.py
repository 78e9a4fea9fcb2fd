"""A request to write copy, and the facts in it."""

import re
from dataclasses import replace

from apps.advisor.copy.screen.spelt import aligned
from apps.advisor.copy.wishes.message import (
    ASKS_ABOUT,
    CONCERN,
    MEASURE,
    NOUNS,
    NUMBER,
    QUESTION,
    REPORTS,
    SMALL_TALK,
    STRONG,
    Message,
    Wish,
)
from apps.advisor.copy.wishes.options import (
    TONE,
    counts_in,
    kinds_in,
    merged,
    to_change,
    with_options,
)

LOOSE_NOUN = re.compile(r"创意|广告(?!法|主|费)|\b(?:ads?|adverts?)\b")
WEAK = (
    rf"(?:想|拟|起|取|编|来|出|做|整|弄|搞|[需想]?要|给我|设计|推荐|总结|优化"
    rf"|改){MEASURE}|(?<=[帮给]我)(?:想|优化|设计)|^优化|^求"
)
ENGLISH = (
    r"\b(?:(?:re)?write|draft|generate|compose|create|brainstorm|come up with|suggest|craft|make|give me|need|want)\b"
)
VERBS = [re.compile(each) for each in (f"{STRONG}|\\b(?:(?:re)?write|draft|compose)\\b", f"{WEAK}|{ENGLISH}")]
PURPOSE = r"(?:for|to (?:sell|promote|advertise))"
CLAUSE = re.compile(r"(?:[^,;:。!?\n.]|(?<=\d)[.,](?=\d))+")
ELSE = re.compile(r"另外|顺便|然后|\b(?:also|then)\b")
OTHER_WRITING = re.compile(
    r"邮件|文章|论文|工单|小说|作文|\b(?:e-?mail|essay|ticket|blog|a copy of|copy of|article|invoice)\b"
)
BEFORE = re.compile(
    r"[\s\x00]*(?:请你?|麻烦你?|你?能不能|你?能否|你?可以|你?能(?=[帮给为])|我想要?"
    r"|我需?要|帮忙|[帮给替为]我(?![们家的这店])|再|重新|分别|[\s\x00])*"
    r"(?:给|为|帮|替|针对|根据|围绕|把)?[\s\x00]*(?:我们家?的?|我家的?|我的"
    r"|我店里的|店里的|这[款个件]|一款|下面|以下|[\s\x00])*"
    r"(?:商品|产品|宝贝)?(?P<subject>.*?)(?:这[款个件](?:商品|产品|宝贝)?|[帮给]我|请|再|的|用|[\s\x00])*"
)
BETWEEN = re.compile(
    r"[\s\x00的]*(?:请|你?能不能|再)?(?:[帮给]我)?(?:关于|有关|这[款个件])?(?P<subject>.*?)(?:用的|的|[\s\x00])*"
)
AFTER = re.compile(
    r"(?:.*?\b(?:for|about|on|of|promoting|to (?:sell|promote|advertise)) (?:(?:my|our|this|the|an?) )?(?:product\b)?)?"
    r"(?P<subject>.*?)(?:[吧吗呗啊呀么]|好吗|给我|看看|\bplease|\bideas|[\s\x00])*"
)
ENGLISH_FILLER = re.compile(
    r"\b(?:me|us|some|an?|a few|few|several|new|good|more|ads?|my|our|the|this|search|of|couple)\b"
)
NO_SUBJECT = re.compile(
    r"它|这个?|我|一?个|新|好|广告|推广|商品|产品|宝贝|it|this|that|me|them|one|ads?|products?|ideas|shop|store"
)


def to_write(typed: str) -> Wish | None:
    message = Message(typed)
    clauses = [each.span() for each in CLAUSE.finditer(message.text)]
    order = next(((span, found) for span in clauses if (found := order_in(message.text, *span))), None)
    if not order:
        return None
    (start, end), (verb, noun) = order
    others = [span for span in clauses if span != (start, end)]
    if any(is_another_request(message.text[slice(*span)], span[0] < start) for span in others):
        return None
    wish = Wish(
        "write",
        kinds=kinds_in(noun[0]),
        counts=counts_in(message.text[verb.start() : end if verb.start() > noun.start() else noun.end()]),
    )
    wish = with_options(wish, message, start, end)
    for span in others:
        # In "兼容Google Home" the platform is a fact. So a clause counts only if it holds nothing but options.
        if alone := to_change(typed[slice(*span)]):
            wish = merged(wish, alone)
        clause = message.text[slice(*span)].strip()
        if alone or SMALL_TALK.fullmatch(clause) or re.search(CONCERN, clause):
            message.take(re.compile(".+"), *span)
    facts = [subject_of(message, start, end, verb, noun), message.left(0, start), message.left(end)]
    return replace(wish, facts="\n".join(each for each in facts if any(map(str.isalnum, each))))


def order_in(text: str, start: int, end: int) -> tuple[re.Match[str], re.Match[str]] | None:
    """The verb and the noun of a clause that asks for copy."""
    clause = TONE.sub("", text[start:end])
    if ASKS_ABOUT.search(clause) or OTHER_WRITING.search(clause):
        return None
    noun, (strong, weak) = NOUNS.search(text, start, end), (each.search(text, start, end) for each in VERBS)
    if strong and (noun := noun or LOOSE_NOUN.search(text, strong.end(), end)):
        is_question = noun.start() < strong.start() and re.search('[吗么]|能不能|可以|写"', text[noun.end() : end])
        return None if is_question or (REPORTS.search(clause) and noun.re is LOOSE_NOUN) else (strong, noun)
    if not noun or REPORTS.search(clause):
        return None
    if weak and re.search(r"\b(?:to|that|the|know|see)\b", text[weak.end() : noun.start()]):
        return None
    # "Headlines for a desk lamp" needs no verb.
    verb = weak or re.compile(rf"(?=\s*(?:{NUMBER} )?(?:[a-z]+ ){{0,2}}{NOUNS.pattern}(?: ideas)? {PURPOSE} )").match(
        text, start
    )
    return (verb, noun) if verb else None


def is_another_request(clause: str, is_before: bool) -> bool:
    asks = QUESTION.search(clause)
    return bool((asks and (REPORTS.search(clause) or ELSE.search(clause))) or (is_before and ASKS_ABOUT.search(clause)))


def subject_of(message: Message, start: int, end: int, verb: re.Match[str], noun: re.Match[str]) -> str:
    first, last = sorted((verb.span(), noun.span()))
    if noun[0].isascii() and verb[0].isascii():
        while message.take(ENGLISH_FILLER, first[1], last[0]) or message.take(re.compile(NUMBER), first[1], last[0]):
            pass
        places = [(AFTER, last[1], end), (BETWEEN, first[1], last[0])]
    else:
        places = [(BEFORE, start, first[0]), (BETWEEN, first[1], last[0]), (AFTER, last[1], end)]
    found = [pattern.fullmatch(message.text, begin, stop) for pattern, begin, stop in places]
    subjects = [message.left(*each.span("subject")) for each in found if each]
    return "\n".join(each for each in subjects if each and not NO_SUBJECT.fullmatch(aligned(each)))
