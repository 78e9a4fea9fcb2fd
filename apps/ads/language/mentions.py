"""Finds parts of names among the words that the lexicon lacks, and names that are spelt like ordinary words."""

from dataclasses import replace

from apps.ads.language.phrases import Mention
from apps.ads.language.tokens import BREAKS, SOFT, Token, at
from apps.ads.query.names import Names
from apps.ads.vocabulary import ENTITY_DIMENSIONS
from apps.phrases.spelling import normalise, squeeze

LONGEST = 16  # tokens
# Beside a dimension's word these have no other job: "618计划", "budget campaign".
IDLE = ("cannot", "platform", "aside", "occasion", "losing")
NAMING = ("叫", "叫做", "名为", "名叫", "called", "named")


def find_mentions(tokens: list[Token], text: str, names: Names) -> list[Token]:
    tokens, index = list(tokens), 0
    while index < len(tokens):
        token = tokens[index]
        span = None
        if token.kind == "unknown" or (token.kind == "name" and at(tokens, index + 1).kind == "name"):
            span = around_unknown(tokens, index, text, names)
        elif token.kind == "dim" and token.value in ENTITY_DIMENSIONS:
            span = beside_dimension(tokens, index, text, names)
        if span:
            first, last = span
            tokens[first : last + 1] = [mention_of(tokens[first], tokens[last], text, names)]
            index = first if first <= index <= last else index - max(0, min(last, index) - first)
        index += 1
    return narrowed(tokens)


def mention_of(first: Token, last: Token, text: str, names: Names) -> Token:
    said = text[first.start : last.end]
    part = squeeze(said)
    mention = Mention(part, tuple(names.whole.get(part, ())), tuple(names.with_words(part)))
    return Token("name", mention, first.start, last.end, said)


def around_unknown(tokens: list[Token], index: int, text: str, names: Names) -> tuple[int, int] | None:
    """The longest run of tokens around this one that some name holds."""

    def part(first: int, last: int) -> str:
        return squeeze(text[tokens[first].start : tokens[last].end])

    def extends(to: int, first: int, last: int) -> bool:
        return at(tokens, to).kind not in BREAKS and abs(to - index) < LONGEST and names.holds(part(first, last))

    spans, first = [], index
    while extends(first, first, index):
        last = index
        while extends(last, first, last):
            spans.append((first, last))
            last += 1
        first -= 1
    for first, last in sorted(spans, key=lambda span: -len(part(*span))):
        # One character is part of too many words to be a name by itself.
        asked_for = at(tokens, first - 1).kind == "contains" or at(tokens, last + 1).kind == "related"
        enough = len(part(first, last)) > 1 or asked_for or (part(first, last).isascii() and labelled(tokens, first))
        if enough and (first < last or tokens[index].kind == "unknown") and names.with_words(part(first, last)):
            return first, last
    return None


def labelled(tokens: list[Token], index: int) -> bool:
    return "dim" in (at(tokens, index - 1).kind, at(tokens, index + 1).kind)


def beside_dimension(tokens: list[Token], index: int, text: str, names: Names) -> tuple[int, int] | None:
    """Ordinary words that the sentence marks as a name: "the Sales campaign", 高ROI那个计划, "a plan called Top"."""
    dimension = tokens[index]

    def fits(first: int, last: int, wholly: bool) -> bool:
        run = tokens[max(first, 0) : last + 1]
        if len(run) != last - first + 1 or any(token.kind in (*BREAKS, "name", "unknown") for token in run):
            return False
        part = squeeze(text[run[0].start : run[-1].end])
        found = names.whole.get(part, []) if wholly else names.with_words(part) if len(part) > 1 else []
        return any(entity.dimension == dimension.value for entity in found)

    if at(tokens, index + 1).text in NAMING:
        return next(((index + 2, index + n) for n in (5, 4, 3, 2) if fits(index + 2, index + n, True)), None)
    pointed = at(tokens, index - 1).kind == "this" and tokens[index - 1].chinese
    last = index - 1 - pointed
    before = at(tokens, last)
    idle = before.kind in IDLE or (before.kind == "period" and before.value.bare)
    if not (pointed or idle or not (dimension.chinese or dimension.plural)) or before.kind in ("de", "the", "of"):
        return None
    for first in range(last - 3, last + 1):
        article = at(tokens, first - 1).kind == "the"
        kinds = {at(tokens, each).kind for each in range(first, last + 1)}
        if kinds & {"most", "least", "best", "worst", "top"} and len(kinds) == 1:
            continue
        loosely = idle or (pointed and not kinds <= SOFT) or (article and kinds <= {"harmless"})
        if (loosely or article or pointed) and fits(first, last, wholly=not loosely):
            return first, last
    return None


def narrowed(tokens: list[Token]) -> list[Token]:
    """Parts said one after the other are parts of one name, if any name has both: 连衣裙主推 for 连衣裙-夏季-主推."""
    kept: list[Token] = []
    for token in tokens:
        linked = at(kept, len(kept) - 1).text == "的"
        last = at(kept, len(kept) - 1 - linked)
        if token.kind == last.kind == "name" and not (
            (any if linked else all)(each.value.exact for each in (token, last))
        ):
            known, other = (last, token) if last.value.partly else (token, last)
            both = tuple(entity for entity in known.value.partly if other.value.part in squeeze(normalise(entity.name)))
            if both:
                mention = replace(known.value, part=last.value.part + token.value.part, exact=(), partly=both)
                kept[-1 - linked :] = [Token("name", mention, last.start, token.end, last.text + token.text)]
                continue
        kept.append(token)
    return kept
