"""Where one request ends and the next begins."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from apps.agents.following.wording import ASKING, leans
from apps.tools.slots.mentions import ADDRESS, QUOTED

MAX_PARTS, MAX_CLAUSES = 6, 12

WHOLE = re.compile(
    rf"{QUOTED.pattern}|(?a:{ADDRESS.pattern})|[(（][^()（）]*[)）]|\d[,，]\d{{3}}|\b(?:no|vs|e\.g|i\.e)\.", re.I
)
ANOTHER = (
    r"(?:另外|还有)一?个问题|(?:另外|此外|顺便|顺带)(?![一两二三几那的\d])(?:再?问一?下)?|对了(?=[,，])|再问一?下"
    r"|\b(?:and also|by the way|btw|separately|additionally|one more thing|another question)\b"
)
THEN = r"然后再?|接着|\b(?:and then|after that)\b"
JOINT = re.compile(
    rf"(?P<marks>(?:(?:[?？。!！;；\n,，]|\.(?=\s))\s*)+)"
    rf"(?:(?P<another>{ANOTHER}|also\b)|(?P<then>{THEN}|then\b)|还有(?![多几哪没])|以及|同时|并且"
    r"|(?:and|plus)\b(?! for\b))?[\s,，:：]*"
    rf"|\s*(?:(?P<bare_another>{ANOTHER})|(?P<bare_then>{THEN})"
    r"|(?:以及|\band )(?=(?:what|how|why|when|where|which)\b|什么是))[\s,，:：]*",
    re.IGNORECASE,
)
BIDDING = re.compile(
    r"^(?:请|麻烦|再)?(?:帮我|帮忙|给我|告诉我|查|看|列|介绍|解释|写|生成|取消|把)"
    r"|^(?:please )?(?:show|tell|give|list|find|check|look|track|explain|define|write|cancel)\b",
    re.IGNORECASE,
)
# It narrows the request before it, which would be answered wrongly without it.
NARROWING = re.compile(
    r"^(?:[请要]|能不能|可以|能否|麻烦)?(?:只|仅|按|不[算含包要看]|别|排除|除了|去掉|剔除|但|还是|或)"
    r"|^(?:(?:can|could) you |please )?(?:only|just|but|or|by|per|not|exclud\w+|except|without|split|sort|break)\b",
    re.IGNORECASE,
)


class Cut(IntEnum):
    """How plainly the asker has begun something else."""

    COMMA = 0
    SENTENCE = 1
    ANNOUNCED = 2


@dataclass(frozen=True)
class Part:
    text: str
    start: int
    end: int
    cut: Cut
    # It runs after the part before it, and may lean on that one's answer.
    follows: bool = False

    @property
    def stands_apart(self) -> bool:
        """What is before it is rightly answered even if this is not."""
        return self.cut == Cut.ANNOUNCED or (self.cut == Cut.SENTENCE and not self.follows)


def parts_of(text: str, is_understood: Callable[[str], bool]) -> list[Part]:
    """Nothing when it is one request. Clauses that an agent understands together stay together."""
    clauses = list(clauses_of(text))
    if not 1 < len(clauses) <= MAX_CLAUSES:
        return []

    def joined(first: Part, last: Part) -> Part:
        return replace(first, text=text[first.start : last.end], end=last.end)

    parts: list[Part] = []
    is_open = False
    while clauses:
        runs = (
            size for size in range(len(clauses), 0, -1) if is_understood(joined(clauses[0], clauses[size - 1]).text)
        )
        size = next(runs, 0)
        part, clauses = joined(clauses[0], clauses[max(size - 1, 0)]), clauses[size or 1 :]
        asks = bool(size) or is_request(part.text)
        # What only sets the scene goes with the request after it, and an afterthought with the one before.
        if parts and (NARROWING.match(part.text) or (part.cut < Cut.ANNOUNCED and (is_open or not asks))):
            parts[-1] = joined(parts[-1], part)
            is_open = is_open and not asks
        else:
            parts.append(replace(part, follows=bool(parts) and (part.follows or leans(part.text))))
            is_open = not asks
    return parts if 1 < len(parts) <= MAX_PARTS else []


def is_request(text: str) -> bool:
    return bool(ASKING.search(text) or BIDDING.match(text) or text.endswith("呢"))


def clauses_of(text: str) -> Iterator[Part]:
    masked = WHOLE.sub(lambda found: "_" * len(found[0]), text)
    start, cut, follows = 0, Cut.ANNOUNCED, False
    for joint in JOINT.finditer(masked):
        if text[start : joint.start()].strip():
            yield Part(text[start : joint.start()], start, joint.start(), cut, follows)
            cut, follows = Cut.COMMA, False
        start, follows = joint.end(), follows or bool(joint["then"] or joint["bare_then"])
        if follows or joint["another"] or joint["bare_another"]:
            cut = Cut.ANNOUNCED
        elif (joint["marks"] or "").strip(",， "):
            cut = max(cut, Cut.SENTENCE)
    if last := text[start:].rstrip(" ."):
        yield Part(last, start, start + len(last), cut, follows)
