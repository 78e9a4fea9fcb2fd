"""Placement, length, number, language and style: within a request, or alone as a follow-up."""

import re
from dataclasses import replace
from functools import cache, partial

from apps.advisor.copy.patterns import Style
from apps.advisor.copy.placements import LONGEST, Kind, Limit, placements
from apps.advisor.copy.wishes.message import (
    NOUN,
    NOUNS,
    NUMBER,
    POINTS,
    TITLES,
    Message,
    Wish,
    is_request,
)
from apps.phrases.numerals import match_number

LENGTH = re.compile(
    rf"(?:每[条个句]|字数|长度)?(?:控制在|限制?在?|不要?超过|不多于|最多|少于|缩短?到"
    rf"|改成)? ?(?P<zh>{NUMBER}) ?个?(?:字符|汉?字)(?:以内|之内|以下|内|左右)?的?"
    rf"|(?:\b(?:each|of|in|under|within|up to|at most|max(?:imum)?|no more than"
    rf"|less than|fewer than)\.? )*(?P<en>{NUMBER})[ -]?"
    r"(?:char(?:acter)?s?|(?P<words>words?))\b(?: (?:or (?:less|fewer)|max|each|long))*"
)
COUNT = re.compile(rf"({NUMBER}) ?(?:[个条句组版则]|(?=(?:[a-z\x00-]+ |\x00){{0,3}}(?:{NOUN}|ads\b|more\b)))")
LANGUAGES = {
    "en": re.compile(r"(?:用|翻译成)?英文版?的?|用英语|\bin english\b|\benglish(?= (?:ad|head|title|copy|version))"),
    "zh": re.compile(r"(?:用|翻译成)?中文版?的?|\bin chinese\b|\bchinese(?= (?:ad|head|title|copy|version))"),
}
STYLES = {
    Style.QUESTION: re.compile(
        r"(?:疑问|提问|问句|反问)(?:式|句|型|风格)?的?|\bas (?:a )?questions?\b|\bquestion[ -]style\b"
    ),
    Style.OFFER: re.compile(r"促销(?:式|型|风格?)的?|\bpromotional\b"),
}
TONE = re.compile(
    r"更?(?:吸引人|吸睛|有吸引力|有创意|高点击率?|点击率高|活泼|幽默|正式"
    r"|文艺|口语化|好听|不同风格|[多几]种风格)一?[点些]?的?"
    r"|\b(?:more )?(?:catch(?:y|ier)|punch(?:y|ier)|funn(?:y|ier)|playful|formal"
    r"|compelling|engaging|in (?:different|several) styles)\b"
)
CHANGES = {
    "shorter": re.compile(
        r"太长了?|[简缩]?短一?[点些]儿?|更短|缩短|精简|简洁|\b(?:shorter|shorten|too long|more concise)\b"
    ),
    "longer": re.compile(r"太短了?|(?:长|详细)一?[点些]儿?|更长|\b(?:longer|too short)\b"),
    "more": re.compile(
        r"换一?[批组换]|换几[个条]|再[来写给]|多[来写]|重写|重新(?:写|生成)|还有|不满意|不太?好|别的|其他的|更多"
        r"|\b(?:more|another|others?|again|different|regenerate|redo|new ones)\b"
    ),
}
CHATTER = re.compile(
    r"能不能|可以|帮我|给我|[改换]成?|只要|版本?|一[点些下批组]|几[个条]"
    r"|[再请那要用写来能的了呢吧吗啊都更把点个条]|\W|\x00"
    r"|\b(?:make|them|it|these|those|please|a|bit|little|even|now|and"
    r"|what|how|about|give|me|some|try|batch|set|ones?|do|the"
    r"|same|version|can|you|just|only|instead|keep|show|few|options|write|for)\b"
)
ADDITION = re.compile(
    r"\s*(?:再?加上|再?加个|补充一?下?|突出|强调|卖点[是有:]|(?:also )?(?:add|mention)\b(?: that)?|facts?:)[:\s]*"
)


def kinds_in(text: str) -> tuple[Kind, ...]:
    named: dict[Kind, str] = {"title": TITLES, "point": POINTS}
    return tuple(kind for kind, pattern in named.items() if re.search(pattern, text))


def counts_in(text: str) -> dict[Kind | None, int]:
    """By the kind of line that follows the number. 一个 and "one" mostly mean "some"."""
    text = LENGTH.sub("", text)
    counts: dict[Kind | None, int] = {}
    for found in COUNT.finditer(text):
        noun = re.compile(NOUN).search(text, found.end())
        if (count := number(found[1])) > 1 or found[1] == "1":
            counts.setdefault(next(iter(kinds_in(noun[0])), None) if noun else None, count)
    return counts


def number(text: str) -> int:
    return int(found.value) if (found := match_number(text, 0)) else 0


@cache
def naming(said: str) -> re.Pattern[str]:
    before = r"(?:\b(?:for|on|in) |适合|用[于在]|投放?在?|在)?"
    return re.compile(rf"{before}(?<![a-z])(?:{said})(?![a-z])(?: (?:search )?ads?\b|搜索|推广|广告|平台)*上?用?的?")


def with_options(wish: Wish, message: Message, start: int, end: int) -> Wish:
    if found := message.take(LENGTH, start, end):
        most = min(max(number(found["zh"] or found["en"]), 1), LONGEST)
        wish = replace(wish, length=Limit(most=most, unit="words" if found["words"] else "characters"))
    named = [key for key, each in placements().items() if naming(each.said).search(message.text, start, end)]
    # Of 淘宝直通车, the more exact name.
    key = "zhitongche" if "zhitongche" in named else next(iter(named), "")
    if key:
        message.take(naming(placements()[key].said), start, end)
    tone = message.take(TONE, start, end)
    return replace(
        wish,
        placement=key,
        language=next((name for name, each in LANGUAGES.items() if message.take(each, start, end)), ""),
        style=next((name for name, each in STYLES.items() if message.take(each, start, end)), None),
        tone=tone[0] if tone else "",
    )


def merged(wish: Wish, other: Wish) -> Wish:
    names = ("placement", "length", "counts", "language", "style", "tone")
    return replace(wish, **{name: getattr(other, name) for name in names if getattr(other, name)})


def to_change(typed: str) -> Wish | None:
    """It would follow up a batch of copy: it holds options, and nothing else."""
    message = Message(typed)
    if (added := ADDITION.match(message.text)) and not is_request(typed):
        return Wish("change", facts=message.left(added.end()))
    wish = Wish("change", kinds=kinds_in(message.text), counts=counts_in(message.text))
    wish = with_options(wish, message, 0, len(typed))
    for pattern in (COUNT, NOUNS):
        message.take(pattern)
    # 太长了，短点 says it twice.
    changes = [name for name, each in CHANGES.items() if [*iter(partial(message.take, each), None)]]
    wish = replace(wish, change=next(iter(changes), ""))
    return wish if wish != Wish("change") and not CHATTER.sub("", message.text) else None
