"""Aliases and definitions in a Chinese sentence. With no spaces to go by, the hard part is where a name begins."""

import re
from collections.abc import Iterator

from apps.knowledge.glossary.names import HAN
from apps.knowledge.glossary.reading import english
from apps.knowledge.glossary.reading.entry import MARKED, Entry, bare, is_distinctive, is_marked, words

CUE = re.compile(
    "[简又也亦俗别]称|[又别]名|[也又]叫|缩写|全称|代号|是指|指的是|系指|定义[为是]"
    rf"|[{HAN}*”] ?[（(][A-Z]|[A-Z*] ?[（(][{HAN}]"
)
RUN = rf"[{HAN}A-Za-z\d][{HAN}A-Za-z\d·+/ -]{{0,39}}?"
NAME = rf"(?:{MARKED}|{RUN})"
ASIDE = r"(?: ?[（(][^（）()]{1,80}[）)])?"
OPENING = rf"(?:[{HAN}]{{0,6}}所(?:称|谓|说)的?|这里的|其中[，,]?)?"
ALSO = (
    "(?:以下|下文|下|英文|中文|内部|项目|通常|一般)?"
    "(?:[简又也亦俗别或]称(?:之?为|作)?|[又别]名|[也又]叫[做作]?|缩写为?|全称[为是]?|代号[为是]?)[：: ]?"
)

ALIASES = re.compile(rf"{ALSO}((?:{MARKED}|[^，,。；;（）()“”：:])+)")
BRACKETS = re.compile(r"[（(]([^（）()]{2,120})[）)]")
ALIAS = re.compile(rf"{OPENING}({NAME}){ASIDE} ?[，,]? ?(?={ALSO})")
DEFINITION = re.compile(
    rf"{OPENING}({NAME}){ASIDE} ?[，,]? ?(?:是指|指的是|系指|的定义是|定义为)(?![导挥定标数南向出令纹甲针])(.{{5,}})"
)
SHORT_FOR = re.compile(
    rf"({NAME}) ?是 ?([^，,。]{{2,60}}?) ?的(?:英文|内部|项目)?(?:简称|缩写|代号|别称|俗称)(?=[，,。；;]|$)"
)
DESCRIBED = re.compile(r"\** ?[，,]? ?(?:是(?!否)|指|即|等于|[：:=＝]).{5,}")
CLAUSE = re.compile(rf"(?:{MARKED}|[{HAN}A-Za-z\d·+/ -]+)$")
SHORT = re.compile(english.SHORT)
# The endings by which "CTR（点击率）" differs from "ROI（含退款）".
TERM_ENDING = re.compile(r"(?:率|比|额|量|价|值|成本|费用|单位|平台|系统|优化|营销|管理|指标|协议|组织)$")
# By jieba's tags: particles, prepositions, conjunctions, pronouns, interjections and words of mood.
# It takes too many parts of names for adverbs (互动率, 再营销), so those are listed below.
GRAMMAR = re.compile(r"u.?|p|c|r.?|e|y")
NOT_IN_NAMES = words("""
    是 有 还有 没有 为 叫 称 或称 要 会 能 可 可以 可能 应 应当 应该 需要 包括 属于 说 就是 使用 采用 利用 成为
    称为 具有 位于 表示 认为 进行 实现 提高 降低 提升 查看 关注 含 不含 一般 通常 主要 一种 一个 所以 这里 以上
    以下 上述 前者 后者 原本 原来 古时 简单 具体 其实 广义 狭义 答 问 注 也 又 都 就 还 才 则 却 更 很 太 均 亦 并
    只 多 常 已 曾 正 不是 不再 不仅 常常 往往 已经 曾经 大多 大都 一定 实际上 基本上 严格 甚至 有时 现在 目前
""")
# What a contract or a notice calls its parties, which holds only inside that document.
LOCAL = re.compile(
    r"[本该我贵此].{0,3}|[甲乙丙丁双]方|公司|集团|平台|协议|合同|办法|规定|通知|条例|意见|用户|客户|产品|项目|系统|单位|个人"
)


def entries(sentence: str) -> Iterator[Entry]:
    if sentence.endswith(("？", "?")):
        return
    for brackets in BRACKETS.finditer(sentence):
        yield from in_brackets(sentence, brackets)
    if (found := ALIAS.match(sentence)) and is_name(found[1]):
        end, aliases = found.end(), list[str]()
        while given := ALIASES.match(sentence, end):
            aliases += names_in(given[1])
            end = given.end() + 1
        if aliases:
            yield Entry(bare(found[1]), tuple(aliases), sentence if DESCRIBED.match(sentence, end) else "")
    if (found := SHORT_FOR.match(sentence)) and is_name(found[1]):
        yield Entry(bare(found[1]), (bare(found[2]),) if is_name(found[2]) else (), sentence)
    found = DEFINITION.match(sentence)
    if found and is_name(found[1]) and not re.search("什么|哪|吗", found[2]):
        yield Entry(bare(found[1]), (), sentence)


def in_brackets(sentence: str, brackets: re.Match[str]) -> Iterator[Entry]:
    before, inside = sentence[: brackets.start()].rstrip(), brackets[1].strip()
    clause = CLAUSE.search(before[-62:])
    # After a list, the brackets may name the whole of it.
    if not clause or (before.endswith(f"、{clause[0]}") and "称" in inside):
        return
    named = re.sub(f"^{OPENING}", "", clause[0].strip())
    described = bool(DESCRIBED.match(sentence, brackets.end()))
    definition = sentence if described and re.fullmatch(OPENING + re.escape(named), before) else ""
    aliases = [name for given in ALIASES.findall(inside) for name in names_in(given)]
    *spelt, short = (each.strip() for each in re.split("[，,]", inside))
    is_short = SHORT.fullmatch(short) and is_distinctive(short) and all(map(english.is_name, spelt))
    if aliases:
        name = named if is_name(named) and (definition or is_marked(named)) else shortened_to(aliases[0], named)
        if name := name or (named if is_name(named) else ""):
            yield Entry(bare(name), tuple(aliases), definition)
    elif is_short and not named.isascii():
        if is_name(named) and (definition or TERM_ENDING.search(bare(named))):
            yield Entry(bare(named), (*spelt, short), definition)
    elif not inside.isascii() and is_name(inside) and TERM_ENDING.search(inside):
        first = re.search(rf"(?<![A-Za-z\d/ -]) ?({SHORT.pattern})$", bare(named))
        if first and is_distinctive(first[1]):
            yield Entry(inside, (first[1],), definition if first[1] == bare(named) else "")


def shortened_to(short: str, clause: str) -> str:
    """The end of the clause, from the last word that lets it hold the short form's characters in order."""
    import rjieba

    cut = rjieba.cut(clause)
    pattern = ".*".join(map(re.escape, short))
    for at in reversed(range(len(cut))):
        name = "".join(cut[at:]).strip()
        if len(name) > len(short) and re.match(pattern, name):
            # What comes before must plainly be no part of the name.
            return name if is_name(name) and at and is_grammar(*rjieba.tag(clause[: -len(name)].strip())[-1]) else ""
    return ""


def names_in(text: str) -> list[str]:
    parts = re.split(r"、|或者?|(?<=[”」》])(?:和|及)?(?=[“「《])", text.strip().removesuffix("等"))
    return [bare(part) for part in (re.sub(f"^{ALSO}", "", each.strip()) for each in parts) if is_name(part)]


def is_name(text: str) -> bool:
    import rjieba

    text = text.strip()
    name = bare(text)
    if not is_distinctive(name) or LOCAL.fullmatch(name):
        return False
    if name.isascii():
        return english.is_name(text)
    if is_marked(text):
        return len(name) <= 30 and not re.search("[，,。！？：:]", name)
    if len(name) > 16 or not re.fullmatch(RUN, name) or re.search(f"[{HAN}] [{HAN}]|[又也亦简俗]称|比较", name):
        return False
    return not any(is_grammar(word, tag) for word, tag in rjieba.tag(name))


def is_grammar(word: str, tag: str) -> bool:
    return word in NOT_IN_NAMES or (word not in ("比", "自") and bool(GRAMMAR.fullmatch(tag)))
