"""A sentence or a listing's title, taken apart into the product's name and its facts, in the advertiser's own words."""

import re
from dataclasses import dataclass

from apps.advisor.copy.screen.checking import Screen
from apps.advisor.copy.screen.claims import is_offer
from apps.advisor.copy.screen.spelt import aligned, spelt
from apps.advisor.keywords.titles import read_title

HAN = re.compile("[一-鿿]")
CLAUSES = re.compile(r"[，;；。!！?？、|｜\n【】]|,(?!\d{3}(?!\d))|\.(?= |$)| [-–—] ")
# "316 不锈钢" and "保温 12 小时" are each one fact.
GAPS = re.compile(r"(?<=[一-鿿])\s+(?=[一-鿿])|(?<=[一-鿿])\s+(?=\d+[a-zA-Z])|(?<=\d[a-zA-Z]{2})\s+")
LEAD_IN = re.compile(
    r"^(?:(?:主要)?(?:卖点|特点|特色|优点|优势|亮点|产品|商品|宝贝|品名|名称|材质|标题)(?:[是为有]|\s*[:：])[:：]?|主打|突出|强调"
    r"|(?:我们?|我家|我们家|店里)(?:店里?)?(?:是?[卖做]的?是?|有(?=一?[款个种]))|卖(?![点场])|[这它]?是?一[款个种]|[这它]是|而且|并且|还有|另外|就是|现在(?=\d)"
    r"|(?:product|name|features?|facts?|selling points?|title)\s*:"
    r"|(?:(?:i|we) (?:sell|make|offer)|it(?:'s| is)|they(?:'re| are)|(?:it|they) ha(?:s|ve)|this is|mention(?:ing)?|and"
    r"|with|it|they|an?|the|my|our)\s)\s*",
    re.IGNORECASE,
)
DESCRIBING = re.compile(r" (?:(?:that|which)(?: is| are| has| have)?|with|featuring|(?=made (?:of|from|in) ))\s*", re.I)
STATING = re.compile(r"(?<=[一-鿿]{2})(?<![不但就还])(?:的[卖特]点)?(?:是|采用)(?=..)")
# Such a word changes the meaning of the next: 仿真皮 is no 真皮.
BINDING = re.compile(r"(?:[不无非免仿防抗可超加送含满减买]|适用于?|适合|支持|人造|[\d.])$")
UNIT = re.compile(r"[\d.%]|(?:小时|分钟|毫升|毫安|公斤|英寸|[天年元折克斤升寸米人件只个层档度装款式型级的])$")
# What belongs to the name before it: the 男 of T恤男, or a plural's s.
ENDING = re.compile("[男女](?![士性生孩童款式装男女])|e?s(?![a-z])")
ENGLISH_BREAK = re.compile(r" (?=for )| with |(?<=\d[a-z]{2}) ", re.IGNORECASE)
LONGEST_NAME, PIECE = 10, 4  # Chinese characters
MOST_WORDS, MOST_FACTS = 6, 12
EDGES = " \t:：\"'“”‘’「」『』《》"


@dataclass(frozen=True)
class Product:
    name: str
    points: tuple[str, ...] = ()
    # Prices, discounts and delivery.
    offers: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        return "zh" if HAN.search(self.name + "".join(self.points)) else "en"


def product_in(facts: str, screen: Screen) -> Product:
    """A fact with restricted words is left out whole, since what remained of it could mean something else."""
    first, *rest = [each for clause in CLAUSES.split(facts) if (each := tidied(clause))] or [""]
    pieces = [*pieces_of(first), *(piece for clause in rest for piece in GAPS.split(clause))]
    at = place_of_name(pieces, len(pieces_of(first)))
    name, beside = name_in(without_terms(pieces.pop(at), screen).removesuffix("的"))
    others = dict.fromkeys(each for piece in [*beside, *pieces] if (each := tidied(piece)) and each != name)
    usable = [each for each in others if not screen.flags(each)][:MOST_FACTS]
    offers = tuple(each for each in usable if is_offer(spelt(each)))
    return Product(name, tuple(each for each in usable if each not in offers), offers)


def tidied(clause: str) -> str:
    clause = " ".join(clause.split()).strip(EDGES)
    while lead := LEAD_IN.match(clause):
        clause = clause[lead.end() :].strip(EDGES)
    return clause if any(map(str.isalnum, clause)) else ""


def pieces_of(clause: str) -> list[str]:
    if not HAN.search(clause):
        return DESCRIBING.split(clause, maxsplit=1)
    return [piece for part in STATING.split(clause.removesuffix("的"), maxsplit=1) for piece in GAPS.split(part)]


def place_of_name(pieces: list[str], in_first_clause: int) -> int:
    """In "加厚 保暖 羽绒服" it is not the first."""
    heads = read_title(" ".join(pieces[:in_first_clause])).heads[:1]
    named = (at for at, each in enumerate(pieces) if heads and HAN.search(each) and heads[0] in aligned(each))
    plain = (at for at, each in enumerate(pieces) if not is_offer(spelt(each)) or len(each) > LONGEST_NAME)
    return next(named, next(plain, 0))


def without_terms(text: str, screen: Screen) -> str:
    for flag in reversed(screen.flags(text)):
        text = text[: flag.start] + text[flag.end :].removeprefix("的")
    return tidied(text)


def name_in(text: str) -> tuple[str, list[str]]:
    """A listing's title runs its words together. Its name ends at the first word that names goods."""
    if len(HAN.findall(text)) <= LONGEST_NAME and len(text.split()) <= MOST_WORDS:
        return text, []
    head = head_of(text)
    if not head or (at := aligned(text).find(head)) < 0:
        return text, []
    end = ending.end() if (ending := ENDING.match(aligned(text), at + len(head))) else at + len(head)
    name, rest = text[at:end], text[end:]
    if not HAN.search(text):
        before = text[:at].split()
        return " ".join([*before[-1:], name]), [" ".join(before[:-1]), *ENGLISH_BREAK.split(rest)]
    before = words_of(text[:at])
    while before and (len(before[-1] + name) < LONGEST_NAME or BINDING.search(before[-1])):
        name = before.pop() + name
    return name.strip(" 的"), [*grouped(before), *grouped(words_of(rest))]


def head_of(text: str) -> str:
    """A title that is too odd to read whole often names its product within its first words."""
    openings = [text, *(text[:end] for end in range(LONGEST_NAME, PIECE, -1) if HAN.search(text))]
    return next((head for each in openings for head in read_title(each).heads), "")


def words_of(text: str) -> list[str]:
    """Never parts a word from its negation, or a number from its unit."""
    import rjieba

    words: list[str] = []
    for word in rjieba.cut(text):
        is_bound = words and (BINDING.search(words[-1]) or UNIT.fullmatch(word))
        if is_bound or (words and word[0].isdigit()):
            words[-1] += word
        else:
            words.append(word)
    return words


def grouped(words: list[str]) -> list[str]:
    groups: list[str] = []
    for word in words:
        if groups and (len(groups[-1]) < PIECE or len(word) == 1):
            groups[-1] += word
        else:
            groups.append(word)
    return groups
