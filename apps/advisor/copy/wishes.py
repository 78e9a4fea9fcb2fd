"""What a message asks of this agent. It reads no database."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from apps.advisor.copy.patterns import Style
from apps.advisor.copy.placements import LONGEST, Kind, Limit, placements
from apps.advisor.copy.screen.spelt import aligned
from apps.phrases.numerals import match_number

# Words that were read are overwritten with this, so that the rest keep their places.
TAKEN = "\x00"
NUMBER = (
    r"(?:\d{1,4}|[一二两三四五六七八九十]{1,3}|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b)"
)
TITLES = r"标题|广告语|广告词|宣传语|口号|(?<![a-z])(?:headlines?|titles?|slogans?|taglines?)\b"
POINTS = r"卖点|描述|\b(?:selling points?|bullet points?|bullets|descriptions?|primary text)\b"
NOUN = rf"(?:广告|推广|创意|商品|产品|宝贝|营销|宣传|\b(?:ad|product) )?(?:{TITLES}|{POINTS}|文案|\b(?:copy|ad text)\b)"
NOUNS = re.compile(rf"{NOUN}(?:(?:[和与及跟、+/]| and | & )(?:{NUMBER} ?[个条句]? ?)?{NOUN})*")
LOOSE_NOUN = re.compile(r"创意|广告(?!法|主|费)|\b(?:ads?|adverts?)\b")
MEASURE = rf"(?:(?:{NUMBER}|几) ?[个条句组版段套则]|一?[些点批]|一?下|[个条句段](?![纹性]))"
STRONG = rf"(?:撰写|编写|改写|重写|写(?![字真作的得了着])|生成|创作|提炼|润色)出?{MEASURE}?"
WEAK = rf"(?:想|拟|起|取|编|来|出|做|整|弄|搞|要|给我|设计|推荐|总结|优化|改){MEASURE}|(?<=[帮给]我)(?:想|优化|设计)|^优化|^求"
ENGLISH = (
    r"\b(?:(?:re)?write|draft|generate|compose|create|brainstorm|come up with|suggest|craft|make|give me|need|want)\b"
)
VERBS = [re.compile(each) for each in (f"{STRONG}|\\b(?:(?:re)?write|draft|compose)\\b", f"{WEAK}|{ENGLISH}")]
CLAUSE = re.compile(r"(?:[^,;:。!?\n.]|(?<=\d)[.,](?=\d))+")
ASKS_ABOUT = re.compile(
    r"怎么|怎样|如何|为什么|为啥|什么|哪|多少|几个字|技巧|方法|规[定则范]|注意|是否|会不会|要不要|被拒|驳回|教程|时候|的时"
    r"|\b(?:how|why|what|which|when|where|who|should|tips?|rules?|rejected|disapproved|does|did)\b"
)
REPORTS = re.compile(
    r"花费|花了|消耗|点击[率量数]|展现|曝光|转化|成交|投产|出价|预算|报表|数据|排[名行]|订单|计划|关键词|[日周月简早晚]报|诊断|提醒"
    r"|昨天|今天|上周|本周|上个?月|本月|[近前]\d+天|(?<![a-z])(?:roi|roas|ctr|cpc|cvr|spend|spent|clicks|impressions|conversions"
    r"|revenue|budgets?|bids?|reports?|campaigns?|keywords?|orders|yesterday|last (?:week|month)|briefing|performance)(?![a-z])"
)
QUESTION = re.compile(
    rf"{ASKS_ABOUT.pattern}|[?吗呢]\s*$|帮我|查一?下|^(?:show|list|is|are|can|do|tell|track|cancel)\b"
)
ELSE = re.compile(r"另外|顺便|然后|\b(?:also|then)\b")
OTHER_WRITING = re.compile(
    r"邮件|文章|论文|工单|小说|作文|\b(?:e-?mail|essay|ticket|blog|a copy of|copy of|article|invoice)\b"
)
SMALL_TALK = re.compile(
    r"(?:你好|您好|谢谢你?|好的?|嗯+|算了|不用了?|不写了|取消|再见|hi|hello|hey|thanks|thank you|ok|okay|no|yes|never mind|bye)\W*"
)
BEFORE = re.compile(
    r"[\s\x00]*(?:请你?|麻烦你?|你?能不能|你?能否|你?可以|你?能(?=[帮给为])|我想要?|我需?要|帮忙|[帮给替为]我(?![们家的这店])|再|重新|分别|[\s\x00])*"
    r"(?:给|为|帮|替|针对|根据|围绕|把)?[\s\x00]*(?:我们家?的?|我家的?|我的|我店里的|店里的|这[款个件]|一款|下面|以下|[\s\x00])*"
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

LENGTH = re.compile(
    rf"(?:每[条个句]|字数|长度)?(?:控制在|限制?在?|不要?超过|不多于|最多|少于|缩短?到|改成)? ?(?P<zh>{NUMBER}) ?个?(?:字符|汉?字)(?:以内|之内|以下|内|左右)?的?"
    rf"|(?:\b(?:each|of|in|under|within|up to|at most|max(?:imum)?|no more than|less than|fewer than)\.? )*(?P<en>{NUMBER})[ -]?"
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
    r"更?(?:吸引人|吸睛|有吸引力|有创意|高点击率?|点击率高|活泼|幽默|正式|文艺|口语化|好听|不同风格|[多几]种风格)一?[点些]?的?"
    r"|\b(?:more )?(?:catch(?:y|ier)|punch(?:y|ier)|funn(?:y|ier)|playful|formal|compelling|engaging|in (?:different|several) styles)\b"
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
    r"能不能|可以|帮我|给我|[改换]成?|只要|版本?|一[点些下批组]|几[个条]|[再请那要用写来能的了呢吧吗啊都更把点个条]|\W|\x00"
    r"|\b(?:make|them|it|these|those|please|a|bit|little|even|now|and|what|how|about|give|me|some|try|batch|set|ones?|do|the"
    r"|same|version|can|you|just|only|instead|keep|show|few|options|write|for)\b"
)
ADDITION = re.compile(
    r"\s*(?:再?加上|再?加个|补充一?下?|突出|强调|卖点[是有:]|(?:also )?(?:add|mention)\b(?: that)?|facts?:)[:\s]*"
)

CONCERN = (
    r"违禁|禁用词|禁词|极限词|极限用语|敏感词|绝对化|违规|违法|违反|合规|合法|广告法|过审|夸大"
    r"|\b(?:(?:banned|forbidden|prohibited|restricted|risky) (?:words?|terms?|claims?)|superlatives?|complian(?:t|ce)|(?:il)?legal"
    r"|advertising law|ad law)\b"
)
THE_LINE = rf"{NOUN}|这[句段条]话?|这几[句条]|这[么样]写|\b(?:(?:this|these|my) (?:lines?|ads?|text|wording|claims?))\b"
LOOK = r"检查|审核|审一?下|检测|查一?[下查]|看一?[下看]|把关|筛查|\b(?:check|screen|review|vet|proofread|scan)\b"
WHETHER = r"有没有|有无|是否|是不是|算不算|会不会|能不能|可不可以|违不违|合不合|[吗么]|\b(?:is|are|does|do|can|any)\b"
FINE = r"问题|风险|[能可]以?用|[行可]以?吗|行不行|\b(?:ok|okay|safe|allowed|fine)\b"
IN_GENERAL = re.compile(
    r"什么(?!问题|违|风险|敏感|极限)|哪些(?!词|违|问题)|怎么|如何|为什么|规定|处罚|罚|定义|意思|第.{1,4}条|\b(?:what|why|how|which|penalt\w+)\b"
)
QUOTED = re.compile(r"\"([^\"]+)\"|「([^」]+)」|『([^』]+)』|(?<![a-z])'(.+?)'(?![a-z])")
TRAILING = re.compile(
    rf"[,。\s]*(?:[帮给]我|请)?(?:{LOOK})?(?:这[句段条个]话?(?:{NOUN})?|这[么样]写)?里?"
    rf"(?:(?:有没有|有无|是否含?有?|是不是|算不算|会不会)(?:{CONCERN})|(?:有|算|能|会)?(?:{CONCERN})(?=.{{0,4}}[吗么]))[^,。]{{0,6}}$"
)
OPENING = re.compile(rf"\s*(?:请|麻烦|[帮给]我|帮忙|{LOOK}|\s)*(?:这[句段条个]话?)?(?:{NOUN})?")
SPACED = re.compile(rf"\S*(?:{CONCERN}|{NOUN})[^\s,?]{{0,3}}[\s,?]+(?=\S)")
# The subject is a thing to look up, or a kind of ad, and no line to check.
NO_LINE = re.compile(r"\d{4,}$|创意|计划|账[户号]|订单|广告|商家|平台|我的|使用|^[在用]|^(?:这个?|它|我)$")
GIVEN_FACTS = re.compile(r"(?:已知)?(?:事实|实际情况|产品信息|商品信息|\bfacts?)(?:是|\s*:)")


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


def wish_in(typed: str) -> Wish | None:
    return to_check(typed) or to_write(typed)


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
        is_question = noun.start() < strong.start() and re.search("[吗么]|能不能|可以", text[noun.end() : end])
        return None if is_question or (REPORTS.search(clause) and noun.re is LOOSE_NOUN) else (strong, noun)
    if not noun or REPORTS.search(clause):
        return None
    # "Headlines for a desk lamp" needs no verb.
    verb = weak or re.compile(rf"(?=\s*(?:{NUMBER} )?(?:[a-z]+ ){{0,2}}{NOUNS.pattern}(?: ideas)? for )").match(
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
    changes = [name for name, each in CHANGES.items() if message.take(each)]
    wish = replace(wish, change=next(iter(changes), ""))
    return wish if wish != Wish("change") and not CHATTER.sub("", message.text) else None


def is_request(typed: str) -> bool:
    """It asks something, speaks of the reports or is small talk, and so states no facts about a product."""
    text = aligned(typed)
    return bool(QUESTION.search(text) or REPORTS.search(text) or SMALL_TALK.fullmatch(text))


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
        return [*found, (QUOTED.sub(" this line ", text), quotes)]
    if (tail := TRAILING.search(text)) and (opening := OPENING.match(text, 0, tail.start())):
        line = message.left(opening.end(), tail.start())
        if line and (NO_LINE.search(line) or IN_GENERAL.search(line)) and "这" not in tail[0]:
            return found
        found.append((tail[0], [line] if line else []))
    if head := SPACED.match(text) or re.match(r"[^?]+\?\s*(?=\S)", text):
        if not (head[0].isascii() and "?" not in head[0]) and not QUESTION.search(text[head.end() :]):
            found.append((head[0], [typed[head.end() :]]))
    return [*found, (text, [])]


def asks_for_check(asking: str, has_lines: bool) -> bool:
    if IN_GENERAL.search(asking) or REPORTS.search(asking) or re.search(rf"\d{{3}}|{STRONG}.*{NOUN}", asking):
        return False
    concern, line, look, whether = (re.search(each, asking) for each in (CONCERN, THE_LINE, LOOK, WHETHER))
    if not has_lines:
        return bool(look and (concern or (line and re.search("检查|审|check|screen", asking))) and len(asking) <= 40)
    return bool((concern and (look or whether or line)) or (line and (look or (whether and re.search(FINE, asking)))))
