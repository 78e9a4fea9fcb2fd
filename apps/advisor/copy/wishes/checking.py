"""A request to check copy, and the lines that it pastes."""

import re

from apps.advisor.copy.placements import placements
from apps.advisor.copy.screen.spelt import aligned, spelt
from apps.advisor.copy.screen.terms import shipped, terms_in
from apps.advisor.copy.wishes.message import (
    CONCERN,
    NOUN,
    QUESTION,
    REPORTS,
    STRONG,
    Message,
    Wish,
)
from apps.advisor.copy.wishes.options import (
    CHATTER,
    naming,
)

THE_LINE = rf"{NOUN}|这[句段条]话?|这几[句条]|这[么样]写|\b(?:(?:this|these|my) (?:lines?|ads?|text|wording|claims?))\b"
LOOK = (
    r"检查|审核(?![员不未被通])|审一?下|检测|查一?[下查]|看一?[下看]|把关|筛查"
    r"|\b(?:check|screen|review|vet|proofread|scan)\b"
)
WHETHER = (
    r"有没有|有无|是否|是不是|算不算|会不会|能不能|可不可以|违不违|合不合|[吗么]|(?<=[用行规法])[不没]$"
    r"|\b(?:is|are|does|do|can|any)\b"
)
FINE = r"问题|风险|[能可]以?用|[行可]以?吗|行不行|\b(?:ok|okay|safe|allowed|fine)\b"
IN_GENERAL = re.compile(
    r"什么(?!问题|违|风险|敏感|极限)|哪些(?!词|违|问题)|怎么|如何|为什么|规定|处罚"
    r"|罚|定义|意思|第.{1,4}条|\b(?:what|why|how|which|penalt\w+)\b"
)
QUOTED = re.compile(r"\"([^\"]+)\"|「([^」]+)」|『([^』]+)』|(?<![a-z])'(.+?)'(?![a-z])")
TRAILING = re.compile(
    rf"[,。\s]*(?:[帮给]我|请)?(?:{LOOK})?(?:这[句段条个]话?(?:{NOUN})?|这[么样]写)?里?"
    rf"(?:(?:有没有|有无|是否含?有?|是不是|算不算|会不会)(?:{CONCERN})|(?:有"
    rf"|算|能|会)?(?:{CONCERN})(?=.{{0,4}}[吗么]))[^,。]{{0,6}}$"
)
OPENING = re.compile(rf"\s*(?:请|麻烦|[帮给]我|帮忙|{LOOK}|\s)*(?:这[句段条个]话?)?(?:{NOUN})?")
SPACED = re.compile(rf"\S{{0,12}}(?:{CONCERN}|{NOUN})[^\s,?]{{0,3}}[\s,?]+(?=\S)")
# The subject is a thing to look up, or a kind of ad, and no line to check.
NO_LINE = re.compile(r"\d{4,}$|创意|计划|账[户号]|订单|广告|商家|平台|我的|使用|^[在用]|^(?:这个?|它|我)$")
BARE_REQUEST = re.compile(
    rf"(?=.*(?:{CONCERN}|检查|审|check|screen))"
    rf"(?:{CONCERN}|{THE_LINE}|{LOOK}|{WHETHER}|{CHATTER.pattern}|[查下词有我]|\b(?:my|this)\b){{1,30}}+"
)
STILL_ASKING = re.compile(f"{QUESTION.pattern}|{CONCERN}|{IN_GENERAL.pattern}")
GIVEN_FACTS = re.compile(r"(?:已知)?(?:事实|实际情况|产品信息|商品信息|\bfacts?)(?:是|\s*:)")


def to_check(typed: str) -> Wish | None:
    message, facts = Message(typed), ""
    if given := GIVEN_FACTS.search(message.text, 1):
        message, facts = Message(typed[: given.start()].rstrip(" (（;；")), message.left(given.end()).rstrip(")）")
    for asking, pasted in readings(message):
        if asks_for_check(asking, bool(pasted)):
            named = [key for key, each in placements().items() if naming(each.said).search(asking)]
            lines = tuple(line.strip() for each in pasted for line in each.splitlines() if line.strip())
            return Wish("check", facts, lines, placement=next(reversed(named), ""))
    return None


def readings(message: Message) -> list[tuple[str, list[str]]]:
    """The ways to part a message into what it asks and what it pastes, the surest first."""
    text, typed = message.text, message.typed
    found: list[tuple[str, list[str]]] = []
    if (mark := re.search(r"[:\n]", text)) and (rest := typed[mark.end() :].strip()):
        is_quoted = QUOTED.fullmatch(aligned(rest)) and len(QUOTED.findall(aligned(rest))) == 1
        found.append((text[: mark.start()], [rest[1:-1] if is_quoted else rest]))
    if quotes := [typed[each.start() + 1 : each.end() - 1] for each in QUOTED.finditer(text)]:
        asking, terms = QUOTED.sub(" this line ", text), list(shipped().values())
        # "Can a liquor ad say “…”?" is for the knowledge base, unless the list has something to say.
        is_meant = re.search(f"{CONCERN}|{LOOK}", asking) or any(terms_in(spelt(each), terms) for each in quotes)
        return [*found, (asking, quotes)] if is_meant else found
    if (tail := TRAILING.search(text)) and (opening := OPENING.match(text, 0, tail.start())):
        line = message.left(opening.end(), tail.start())
        if line and (NO_LINE.search(line) or IN_GENERAL.search(line)) and "这" not in tail[0]:
            return found
        found.append((tail[0], [line] if line else []))
    head = SPACED.match(text) or re.match(r"[^?]+\?\s*(?=\S)", text)
    # In English a space parts nothing.
    if head and ("?" in head[0] or not head[0].isascii()) and not STILL_ASKING.search(text[head.end() :]):
        found.append((head[0], [typed[head.end() :]]))
    return [*found, (text, [])]


def asks_for_check(asking: str, has_lines: bool) -> bool:
    if IN_GENERAL.search(asking) or REPORTS.search(asking) or re.search(rf"\d{{3}}|{STRONG}.*{NOUN}", asking):
        return False
    concern, line, look, whether = (re.search(each, asking) for each in (CONCERN, THE_LINE, LOOK, WHETHER))
    if not has_lines:
        return bool(look and (concern or line)) and bool(BARE_REQUEST.fullmatch(asking))
    return bool((concern and (look or whether or line)) or (line and (look or (whether and re.search(FINE, asking)))))
