"""What the readers share."""

import re
from dataclasses import dataclass

LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\([^()\s]{0,2000}\)")
FENCE = re.compile(r"\s*(```|~~~)")
# A name that its writer set apart, so that its edges are certain.
MARKED = r"(?:\*\*[^*]{1,60}\*\*|“[^“”]{1,60}”|\"[^\"]{1,60}\"|「[^「」]{1,60}」|《[^《》]{1,60}》|`[^`]{1,60}`)"
MARKS = '*“”"「」《》` '


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that are someone's abbreviation, but far more often just words.
COMMON = words("""
    a about act ad add age aid aim air all am an and any app are art as ask at bad bar be bed best bid big box but buy
    by can cap car care cat cost cut data day did do end fact far fast fit for free get go good had has he help her him
    his hit hot how i if in is it its key last law led less let low man map max me men min more most my net new no not
    now of off oh ok old on one or our out pay per plan put rate red run sad sale saw say see set she shop so stop tag
    tax ten test the time tip to too top try two up us use war was way we what when who why win yes you
    base brand call cart case click code core deal face fat find form goal hand head home item lead life like
    line link list look made make mark met move need next open page part past play post price rank real rest rise safe
    score send sign site size smart spend star start step store team term text type user view week well will word work
    jan feb mar apr may jun jul aug sep oct nov dec
""")


@dataclass(frozen=True)
class Entry:
    name: str
    aliases: tuple[str, ...] = ()
    definition: str = ""


def lines_of(markdown: str) -> list[str]:
    """Without code and the targets of links."""
    lines, in_code = [], False
    for line in LINK.sub(r"\1", markdown).splitlines():
        if FENCE.match(line):
            in_code = not in_code
        elif not in_code:
            lines.append(" ".join(line.split()))
    return lines


def plain(text: str) -> str:
    return re.sub(r"\\([_*|])", r"\1", text.replace("**", "").replace("`", "")).strip()


def is_marked(text: str) -> bool:
    return bool(re.fullmatch(MARKED, text.strip()))


def bare(name: str) -> str:
    return name.strip(MARKS)


def is_distinctive(name: str) -> bool:
    """Whether finding it in a question would say anything."""
    lower = name.lower()
    return len(name) > 1 and any(map(str.isalpha, name)) and COMMON.isdisjoint({lower, lower.removesuffix("s")})
