"""Abbreviations and definitions in an English sentence."""

import re
from collections.abc import Iterator

from apps.knowledge.glossary.reading.entry import MARKED, Entry, bare, is_distinctive, is_marked, plain, words

CUE = re.compile(r"\(|stands for|short for|means|refers to|defined as|code[ -]?name|known as|also called|abbreviat")
SHORT = r"[A-Z][A-Za-z]?[A-Z][A-Za-z]{0,5}|[a-z][A-Z]{2,6}"
WORD = r"[A-Za-z][A-Za-z\d'’]*"
PHRASE = rf"{WORD}(?:[ /-][A-Za-z\d][A-Za-z\d'’]*){{0,7}}?"
NAME = rf"(?:{MARKED}|{PHRASE})"
SMALL = {"of", "on", "and", "for", "the", "to", "in", "per", "a", "an", "by", "at", "with"}
# No name holds these: they show that the words are a clause, or point at something outside the sentence.
NOT_IN_NAMES = words("""
    this that these those it its they their them we our us you your he she his her i my which who what when where why
    how here there if as so then than also only just simply usually often generally typically commonly now still is are
    was were be been has have had do does can could may might will would should must not no but or such each every some
    any all both either other another one former latter same more most less very because while although however note
    important tip example yes by with from at a an the
""")

SHORT_AFTER = re.compile(rf"\(({SHORT})\)")
SHORT_FIRST = re.compile(rf"(?<![\w/-])({SHORT})\*{{0,2}} \(({PHRASE})\)")
OPENING = r"(?:(?:The (?:term|word|name|code ?name) |The |An? ))?"
ALSO = r"(?:also (?:known as|called)|a\.?k\.?a\.?|abbreviated(?: as| to)?|code[ -]?named)"
ALIAS = re.compile(
    rf"{OPENING}({NAME})(?:,| is| are| \() ?{ALSO} (?:the |an? )?({NAME}(?: or {NAME})?)(?=[,.;)]|$| (?:is|are) )"
)
EXPANSION = re.compile(rf"{OPENING}({NAME}) (?:stands for|is short for|is an abbreviation (?:of|for)) (.+)")
CODE_NAME = re.compile(rf"{OPENING}({NAME}) is (?:the|our|a|an) (?:internal )?code[ -]?name (?:of|for) (.+)")
DEFINITION = re.compile(
    rf"{OPENING}({NAME})(?: \([^()]{{1,60}}\))? (means|refers to|is defined as) (?!that |you|we )(.{{8,}})"
)
DESCRIBED = re.compile(
    r"[*,]* (?:is|are) (?:the|an?|how|[\w ]{1,40} (?:divided|multiplied) by) "
    r"|\** (?:measures|means|refers to) |\**: \w"
)


def entries(sentence: str) -> Iterator[Entry]:
    yield from abbreviations(sentence)
    if sentence.endswith("?"):
        return
    if (found := ALIAS.match(sentence)) and is_name(found[1]):
        aliases = tuple(bare(each) for each in found[2].split(" or ") if is_name(each))
        if aliases:
            described = DESCRIBED.match(sentence[found.end() :].removeprefix(")"))
            yield Entry(bare(found[1]), aliases, sentence if described else "")
    for pattern in (EXPANSION, CODE_NAME):
        if (found := pattern.match(sentence)) and is_name(found[1]):
            other = re.sub(r"^(?:the|our|an?) ", "", re.split(r"[,.;:(]", found[2])[0]).strip()
            yield Entry(bare(found[1]), (bare(other),) if is_name(other) else (), sentence)
    # "A higher bid means more clicks" is no definition, so "means" needs a name that looks like one.
    found = DEFINITION.match(sentence)
    if found and is_name(found[1]) and (found[2] != "means" or stands_out(found[1]) or " term " in sentence[:9]):
        yield Entry(bare(found[1]), (), sentence)


def abbreviations(sentence: str) -> Iterator[Entry]:
    for found in SHORT_AFTER.finditer(sentence):
        short, before = found[1], sentence[max(0, found.start() - 120) : found.start()].rstrip("* ")
        subject = bare(re.sub(f"^{OPENING}", "", before)) if DESCRIBED.match(sentence, found.end()) else ""
        if name := spelt_out(short, before) or (subject if is_name(subject) and shortens(short, subject) else ""):
            yield from abbreviation(name, short, sentence if name == subject else "")
    for found in SHORT_FIRST.finditer(sentence):
        short, name = found.groups()
        defines = re.fullmatch(OPENING, plain(sentence[: found.start()])) and DESCRIBED.match(sentence, found.end())
        if spelt_out(short, name) == name or (defines and is_name(name) and shortens(short, name)):
            yield from abbreviation(name, short, sentence if defines else "")


def abbreviation(name: str, short: str, definition: str) -> Iterator[Entry]:
    if short.endswith("s"):
        short, name = short[:-1], re.sub(r"(?<=[^sie])s$|(?<=[^sxhi]e)s$", "", name)
    # Two letters stand for too many things to be worth keeping when given in passing.
    if is_distinctive(short) and (definition or len(short) > 2):
        yield Entry(name, (short,), definition)


def shortens(short: str, name: str) -> bool:
    """More loosely than by initials, as CVR does "conversion rate"."""
    return len(name.split()) <= len(short) and bool(re.match(".*".join(short.lower()), name.lower()))


def spelt_out(short: str, text: str) -> str:
    """The last words of the text, if their initials spell the abbreviation. Small words may be left out of it."""
    short = short.removesuffix("s")
    run = re.search(rf"(?<![\w'’]){WORD}(?:[ /-]{WORD})*$", text)
    if not run:
        return ""
    letters = list(short.lower())
    for word in reversed(list(re.finditer(WORD, run[0]))):
        spelling = word[0].lower()
        if spelling[0] == letters[-1] and not (len(letters) == 1 and spelling in SMALL):
            letters.pop()
        elif spelling not in SMALL or len(letters) == len(short):
            return ""
        if not letters:
            cut_short = text[: run.start() + word.start()].endswith("-")
            return "" if cut_short else run[0][word.start() :]
    return ""


def is_name(text: str) -> bool:
    parts = bare(text).lower().split()
    if not is_distinctive(bare(text)):
        return False
    if is_marked(text):
        return len(parts) <= 6 and " ".join(parts) not in NOT_IN_NAMES
    inner = bool(re.fullmatch(PHRASE, text)) and parts[0] not in SMALL and parts[-1] not in SMALL
    return inner and len(parts) <= 5 and NOT_IN_NAMES.isdisjoint(parts)


def stands_out(name: str) -> bool:
    parts = name.split()
    titled = len(parts) > 1 and all(word[0].isupper() for word in parts)
    return is_marked(name) or titled or bool(re.fullmatch(SHORT, name))
