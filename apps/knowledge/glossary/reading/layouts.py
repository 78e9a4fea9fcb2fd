"""Terms that a document lays out as a glossary: in a table, a list or under headings."""

import re
from collections.abc import Iterator
from itertools import groupby

from apps.knowledge.glossary.reading import chinese, english
from apps.knowledge.glossary.reading.entry import MARKED, Entry, bare, is_distinctive, plain

HEADING = re.compile(r"(#{1,6}) (.+)")
GLOSSARY = re.compile(
    r"术语|名词解释|词汇表|缩略语|黑话|代号表|\b(?:glossary|terminology|abbreviations|acronyms|key terms)\b"
    "|^definitions$",
    re.I,
)
ITEM = re.compile(
    r"(?:[-+*•] |\d{1,3}(?:[.)] |、))?+"
    rf"((?:{MARKED}|[^：:*]{{2,60}}?)(?: ?[（(][^（）()]+[）)])?) ?(?:：|: |—+| [–-] )(.{{4,}})"
)
BRACKETED = re.compile(r"(.+?) ?[（(]([^（）()]+)[）)]")

# Column headers. A table counts if it has a column of names and one of the other two.
NAMES = re.compile(
    r"术语|名词|词条|词汇|概念|黑话|代号|项目代号|缩写|缩略语|简称|terms?|abbreviation|acronym|code ?name", re.I
)
GLOSSARY_NAMES = re.compile(r"名称|中文|中文名称?|指标|指标名称|name|metric|word", re.I)
ALIASES = re.compile(
    r"别名|别称|又称|简称|全称|缩写|英文|英文名称?|英文全称|同义词|alias(?:es)?|also (?:known as|called)|synonyms?"
    r"|abbreviation|acronym|full (?:name|form)|stands for",
    re.I,
)
DEFINITIONS = re.compile(r"定义|含义|释义|解释|意思|definition|meaning|what it means", re.I)
NOTES = re.compile(r"说明|描述|description|explanation|what it is", re.I)


def entries(title: str, lines: list[str]) -> Iterator[Entry]:
    # The level of the heading that opened a glossary. The title is above them all.
    level = 0 if GLOSSARY.search(title) else None
    heading = previous = ""
    for is_table, block in groupby(filter(None, lines), lambda line: line.startswith("|")):
        if is_table:
            yield from in_table(list(block), level is not None)
            heading = previous = ""
            continue
        for line in block:
            if found := HEADING.fullmatch(line):
                if level is not None and len(found[1]) <= level:
                    level = None
                heading = found[2] if level is not None and not GLOSSARY.search(found[2]) else ""
                if level is None and GLOSSARY.search(found[2]):
                    level = len(found[1])
            elif line.startswith(": ") and not previous.startswith(("-", "+", "* ", "#", ":")):
                yield from entry(previous, line[2:])
            elif level is not None and (item := ITEM.fullmatch(re.sub(r"([：:])\*\*", r"**\1", line))):
                yield from entry(item[1], item[2])
            elif heading and HEADING.fullmatch(previous) and not line.endswith((":", "：")):
                yield from entry(heading, line)
            previous = line


def in_table(lines: list[str], in_glossary: bool) -> Iterator[Entry]:
    rows = [[plain(cell) for cell in re.split(r"(?<!\\)\|", line.strip("|"))] for line in lines]
    # Converters give a table whose first row is not marked as its header a blank one.
    header, *rows = [row for row in rows if "".join(row).strip("-: ")] or [[]]

    def columns(*patterns: re.Pattern[str]) -> list[int]:
        return [at for at, cell in enumerate(header) if any(pattern.fullmatch(cell) for pattern in patterns)]

    names = columns(NAMES, GLOSSARY_NAMES) if in_glossary or columns(DEFINITIONS) else columns(NAMES)
    if not names:
        return
    definitions = columns(DEFINITIONS) or columns(NOTES)
    aliases = [at for at in columns(ALIASES) if at != names[0]]
    for row in rows:
        cells = row + [""] * len(header)
        others = [each.strip() for at in aliases for each in re.split("[、，,;；]| / ", cells[at])]
        yield from entry(cells[names[0]], cells[definitions[0]] if definitions else "", others)


def entry(words: str, definition: str, aliases: list[str] | None = None) -> Iterator[Entry]:
    name, others = plain(words), [each for each in aliases or [] if each.lower() not in ("n/a", "none")]
    if found := BRACKETED.fullmatch(name):
        name, inside = found[1], found[2]
        # Otherwise the brackets hold a remark.
        renames = name.isascii() != inside.isascii() or re.match(chinese.ALSO, inside)
        if renames or any(re.fullmatch(english.SHORT, each) for each in (name, inside)):
            others += chinese.names_in(re.sub("[，,]", "、", inside))
    name, others = bare(name), list(filter(is_distinctive, others))
    is_short = len(name.split()) <= 6 if name.isascii() else len(name) <= 24
    is_label = name.lower() in english.NOT_IN_NAMES or name in ("注意", "说明", "备注", "例如", "示例", "提示")
    if is_distinctive(name) and is_short and not is_label and not re.search("[，,。！？?!#<>]", name):
        definition = definition if any(map(str.isalnum, definition)) else ""
        if definition or others:
            yield Entry(name, tuple(others), definition)
