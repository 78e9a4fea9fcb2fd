"""A Chinese title is a heap of attributes around the product's name, and a search is one or two and the name."""

import re
from dataclasses import dataclass
from itertools import accumulate, groupby

from apps.advisor.keywords.titles.title import Title, kinds, title_of

MEASURE = re.compile(
    r"(?:\d+(?:\.\d+)?|[一二两三四五六七八九十半](?=[斤件双条片包盒瓶袋罐]装))"
    r"(?:[-~x*/]\d+(?:\.\d+)?)*"
    r"(?:毫升|毫安|厘米|公斤|千克|英寸|个月|[a-z]+|[克斤升米寸元折岁年码度层抽%人]|[件个只支双条片包盒瓶袋罐枚粒卷](?!套))?装?"
)
RUN = re.compile(r"[一-鿿a-z]+")
LATIN = re.compile(r"[a-z]+")
# As in T恤 and V领.
INITIAL = re.compile(r"(?<![a-z])[a-z](?![a-z])")
LONGEST = 6
LONGEST_BRAND = 4
# The dictionary's nouns, place names, and verbs that serve as nouns.
NOUNS = ("n", "vn")
# The order in which they make phrases.
ATTRIBUTES = ("brand", "host", "material", "feature", "style", "user", "use", "noun", "season", "colour")
STACKED = ("material", "feature", "style")


@dataclass(frozen=True)
class Word:
    text: str
    kind: str


GAP = Word("", "filler")


def read(text: str) -> Title:
    words = words_of(text)
    places = [at for at, word in enumerate(words) if word.kind == "head"]
    places = places or [at for at, word in enumerate(words) if word.kind == "host"][:1]
    places = places or [at for at, word in enumerate(words) if word.kind in ("noun", "brand")][-1:]
    if not places:
        return Title()
    heads = [words[at].text for at in places]
    main = heads[0]
    # An unknown noun after the name is as often another name for it as an attribute.
    described = [
        word for at, word in enumerate(words) if word.kind in ATTRIBUTES and (word.kind != "noun" or at < places[0])
    ]
    described.sort(key=lambda word: ATTRIBUTES.index(word.kind))
    attributes = list(dict.fromkeys(word.text for word in described if word.text not in main))
    phrases = as_written(words, places[0])
    # Shoppers put 女 and 男 last.
    sexes = {word.text[0] for word in words if word.kind == "sex"}
    phrases += [main + sex for sex in sexes if len(sexes) == 1 and sex not in main]
    paired = [each + main for each in attributes]
    others = [phrase for at in places[1:3] for phrase in as_written(words, at)[:1] or [words[at].text]]
    phrases += [*paired[:6], *others, main, *paired[6:]]
    return title_of(heads, attributes, [INITIAL.sub(lambda found: found[0].upper(), each) for each in phrases])


def as_written(words: list[Word], at: int) -> list[str]:
    """The name with the attribute before it, and with two."""
    if not at or words[at - 1].kind not in ATTRIBUTES:
        return []
    near = words[at - 1].text + words[at].text
    return [near, words[at - 2].text + near] if at > 1 and words[at - 2].kind in STACKED else [near]


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    for run in RUN.findall(MEASURE.sub(" ", text)):
        words += [*trusted(named(cut(run)), opens=not words), GAP]
    for at, word in enumerate(words):
        if word.kind == "gift":
            # 送收纳袋 is not what is sold, unless nothing else is.
            given = next((n for n in range(at + 1, min(at + 3, len(words))) if words[n].kind == "head"), at)
            if any(each.kind == "head" for each in words[:at]):
                words[at : given + 1] = [GAP] * (given + 1 - at)
    return words


def cut(run: str) -> list[Word]:
    """The cheapest path, on which our own words cost less than the dictionary's, and a lone character most."""
    import rjieba

    known = kinds("zh")
    # Without its hidden Markov model, the dictionary makes up no words.
    tagged = rjieba.tag(run, False)
    starts = accumulate((len(text) for text, _tag in tagged), initial=0)
    general = dict(zip(starts, tagged, strict=False))
    best: dict[int, tuple[float, list[Word]]] = {0: (0, [])}
    for at in range(len(run)):
        if at not in best:
            continue
        parts = {run[at : at + size] for size in range(1, LONGEST + 1)} & known.keys()
        edges = [(Word(part, known[part]), 1.0 if part[1:] else 1.4) for part in sorted(parts)]
        if latin := LATIN.match(run, at):
            edges.append((Word(latin[0], "latin"), 1.5))
        else:
            edges.append((Word(run[at], "other"), 2.5))
            text, tag = general.get(at, ("", ""))
            if text[1:]:
                edges.append((Word(text, "noun" if tag.startswith(NOUNS) else "other"), 1.45))
        for word, cost in edges:
            end, total = at + len(word.text), best[at][0] + cost
            if end not in best or total < best[end][0]:
                best[end] = (total, [*best[at][1], word])
    return best[len(run)][1]


def named(words: list[Word]) -> list[Word]:
    """Finds the names of products that no list holds, by how they end."""
    found: list[Word] = []
    for word in words:
        before = found[-1] if found else GAP
        if word.kind == "ending" and before.kind not in ("filler", "gift", "sex", "latin"):
            name = found.pop().text + word.text
        elif word.kind in ("noun", "other") and word.text[1:] and kinds("zh").get(word.text[-1]) == "ending":
            name = word.text
        elif word.kind == "head" and before.kind == "host" and len(word.text) == 2:
            name = found.pop().text + word.text
        else:
            found.append(word)
            continue
        # The dictionary may have left out the name's first character, as 磨 of 磨豆机.
        if len(name) == 2 and found and found[-1].kind == "other" and len(found[-1].text) == 1:
            name = found.pop().text + name
        found.append(Word(name, "head"))
    return found


def trusted(words: list[Word], opens: bool) -> list[Word]:
    """A noun beside a stray character may be half a word, as 尿酸 is of 玻尿酸. What opens a title is its brand."""
    kept: list[Word] = []
    for is_strange, group in groupby(words, lambda word: word.kind in ("noun", "other", "latin")):
        run = list(group)
        text = "".join(word.text for word in run)
        is_brand = len(text) > 2 if text.isascii() else 1 < len(text) <= LONGEST_BRAND and not LATIN.search(text)
        if is_strange and opens and not kept and is_brand:
            kept.append(Word(text, "brand"))
        elif is_strange and any(len(word.text) == 1 for word in run):
            kept.append(GAP)
        else:
            kept += run
    return kept
