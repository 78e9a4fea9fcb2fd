"""What a document says about its own terms, found by patterns. They would rather miss a term than invent one."""

import re
from collections.abc import Iterator

from apps.knowledge.glossary.models import DEFINITION_LENGTH, MAX_ALIASES, NAME_LENGTH
from apps.knowledge.glossary.names import Finder, distinct, key_of
from apps.knowledge.glossary.reading import chinese, english, layouts, relations
from apps.knowledge.glossary.reading.entry import Entry, lines_of, plain

MAX_ENTRIES = 2000
SENTENCE_END = re.compile(r"(?<=[。！？；])|(?<=[a-z)”\"*A-Z\d][.!?])(?<!\b[a-zA-Z]\.)\s+(?=[A-Z“\"*])")
MARKER = re.compile(
    r"[\s>#]*(?:[-+•]\s+|\*\s+|\d{1,3}(?:[.)]\s+|、)|第[一二三四五六七八九十百零\d]+条\s*|[（(][一二三四五六七八九十\d]+[）)])?"
)


def entries_in(title: str, markdown: str) -> list[Entry]:
    """One entry a term."""
    lines = lines_of(markdown)
    defined = merged([*layouts.entries(title, lines), *in_prose(lines)])
    if not defined:
        return []
    finder = Finder((name, entry.name) for entry in defined for name in [entry.name, *entry.aliases])
    listing = (each for line in lines if relations.CUE.search(line) for each in sentences_of(line))
    members = [entry for each in listing if relations.CUE.search(each) for entry in relations.members_in(each, finder)]
    return merged([*defined, *members])[:MAX_ENTRIES]


def merged(found: list[Entry]) -> list[Entry]:
    """What is said under one of a term's aliases goes to that term."""
    entries: dict[str, Entry] = {}
    known: dict[str, str] = {}
    for said in sorted(found, key=lambda entry: not entry.aliases):
        names = distinct(each for each in map(plain, [said.name, *said.aliases]) if len(each) <= NAME_LENGTH)
        if names[:1] != [plain(said.name)]:
            continue
        key = known.get(key_of(names[0]), key_of(names[0]))
        earlier = entries.get(key, Entry(names[0]))
        name, *aliases = distinct([earlier.name, *earlier.aliases, *names])[: MAX_ALIASES + 1]
        entries[key] = Entry(name, tuple(aliases), earlier.definition or plain(said.definition)[:DEFINITION_LENGTH])
        for each in names:
            known.setdefault(key_of(each), key)
    return list(entries.values())


def in_prose(lines: list[str]) -> Iterator[Entry]:
    for line in lines:
        for language in (chinese, english):
            if language.CUE.search(line):
                for sentence in sentences_of(line):
                    if language.CUE.search(sentence):
                        yield from language.entries(sentence)


def sentences_of(line: str) -> Iterator[str]:
    for cell in line.split("|"):
        for sentence in SENTENCE_END.split(MARKER.sub("", cell, count=1)):
            if len(sentence) <= DEFINITION_LENGTH:
                yield sentence.strip()
