"""Names, lists of names and exclusions."""

from dataclasses import replace

from apps.ads.language.grammar.engine import Rewrite, Rules, present
from apps.ads.language.phrases import Mention
from apps.ads.language.tokens import SUPERLATIVES, Token, at, joined
from apps.ads.query.names import Names
from apps.ads.vocabulary import DEPTH, Dimension

RULES = Rules()
rule = RULES.rule

# After one of these a dimension's word is the subject, not a name's label.
OPENING = ("each", "by", "which", "count", "number", "unit", "top", "bottom", *SUPERLATIVES)


def labelled(tokens: list[Token], names: Names) -> list[Token]:
    """Joins a name with the word that says what it is: 计划A, "the Brand campaign", A这个计划."""
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        token, before = tokens[index], at(kept, len(kept) - 1)
        index += 1
        if token.kind != "name":
            kept.append(token)
            continue
        mention: Mention = token.value
        if not mention.partly:
            mention = replace(mention, partly=tuple(names.with_words(mention.part)))
        pointed = at(tokens, index).kind == "this" and at(tokens, index).chinese
        after = at(tokens, index + pointed)
        opened = at(kept, len(kept) - 2).kind in OPENING or before.plural
        # In 花费最高的词 X这个词不算 the first noun is the subject.
        opened = opened or (before.end < token.start and before.chinese and "de" in before.marks)
        labelled_after = pointed and after.kind == "dim"
        if (
            before.kind == "dim"
            and not labelled_after
            and not token.marks & {"of", "de", "inside"}
            and labels(before, mention, opened)
        ):
            token, mention = joined("name", None, kept.pop(), token), replace(mention, dimension=before.value)
        elif after.kind == "dim" and not after.marks & {"de", "inside", "of"} and labels(after, mention):
            if mention.exact or not (after.plural or before.kind in OPENING or before.kind == "all"):
                token, mention = joined("name", None, token, after), replace(mention, dimension=after.value)
                index += 1 + pointed
            else:
                token = token.marked("contains")
        kept.append(token.as_("names", (token.as_("name", mention),)))
    return kept


def labels(word: Token, mention: Mention, doubtful: bool = False) -> bool:
    dimension: Dimension = word.value
    if any(entity.dimension == dimension for entity in mention.exact):
        return True
    # A keyword may be spelt like a part of a campaign's name, but a campaign's name does not mean its keywords.
    finer = all(DEPTH[entity.dimension] > DEPTH.get(dimension, 99) for entity in mention.exact)
    return finer and not doubtful and any(entity.dimension == dimension for entity in mention.partly)


@rule("this names")
def that_name(pointer: Token, names: Token) -> Rewrite:
    """ "That Lookalike one" """
    return joined("names", names.value, pointer, names).marked(*names.marks & {"contains"}) if names.tight else None


@rule("chart names")
def barring(word: Token, names: Token) -> Rewrite:
    return [word.as_("exclude"), names] if word.text == "bar" and names.tight else None


@rule("dim sep names")
def label_and_colon(word: Token, colon: Token, name: Token) -> Rewrite:
    (first,) = name.value
    if colon.text != ":" or not any(entity.dimension == word.value for entity in first.value.exact):
        return None
    return joined("names", (first.as_("name", replace(first.value, dimension=word.value)),), word, name)


@rule("exclude|no? names sep? and|or|than|to|each? names")
def listed(negation: Token | None, first: Token, comma: Token | None, word: Token | None, second: Token) -> Rewrite:
    if word and ((word.kind == "each" and word.text != "/") or word.text == "through"):
        return None
    if not (comma or word) or (comma and not word and (not second.tight or (negation and first.chinese))):
        return None
    return [
        *present(negation),
        joined("names", (*first.value, *second.value), first, second).marked(*second.marks & {"contains"}),
    ]


@rule("names this|those? number? unit? dim")
def list_label(names: Token, pointer: Token | None, number: Token | None, unit: Token | None, word: Token) -> Rewrite:
    """A和B这两个计划"""
    fitting = all(labels(word, name.value) for name in names.value)
    if len(names.value) < 2 or not fitting or not (pointer or number) or (pointer or number or word).marks & {"inside"}:
        return None
    return names.as_(
        "names", tuple(name.as_("name", replace(name.value, dimension=word.value)) for name in names.value)
    )


@rule("contains names related?", "has? names related")
def containing(first: Token | None, names: Token, last: Token | None) -> Rewrite:
    return joined("names", names.value, first, names, last).marked("contains")


@rule("no contains|names")
def without(word: Token, names: Token) -> Rewrite:
    return [word.as_("exclude"), names]


@rule("drop names|this|those|it|first|last|top|ordinal")
def dropped(word: Token, following: Token) -> Rewrite:
    return [word.as_("exclude"), following]


@rule("exclude dim? names dim? excluded?")
def excluding(word: Token, before: Token | None, names: Token, after: Token | None, closing: Token | None) -> Rewrite:
    inclusive = "contains" in names.marks
    if before and not inclusive:
        return None
    # In "不含X的计划" and "excluding campaigns containing X" the word is both what is listed and what is matched.
    kept = joined("names", names.value, word, names).marked("exclude", *names.marks & {"contains"})
    if word.text in ("不含", "不带", "不包含") and after and not names.value[0].value.exact:
        kept = kept.marked("contains")
    if inclusive and (label := before or after) and (before or closing or not word.chinese):
        return kept.as_("names", tuple(n.as_("name", replace(n.value, dimension=label.value)) for n in names.value))
    return [kept, *present(after)]


@rule("names dim? excluded|exclude *?")
def excluded_after(names: Token, word: Token | None, closing: Token, following: Token | None) -> Rewrite:
    if following and closing.kind == "exclude" and following.kind == "names":
        return None
    return [names.marked("exclude"), *present(word, following)]


@rule("names dim? bottom number?")
def once_excluded(names: Token, noun: Token | None, word: Token, number: Token | None) -> Rewrite:
    """剔除A后"""
    return None if number or "exclude" not in names.marks or not word.text.endswith("后") else present(names, noun)


@rule("names dim? split? sep exclude it|this|those? $")
def excluded_later(names: Token, noun: Token | None, *_rest: Token | None) -> Rewrite:
    """ "X is billed separately, leave it out" """
    return [names.marked("exclude"), *present(noun)]


@rule("cmp names")
def under(word: Token, names: Token) -> Rewrite:
    return names.marked("of") if word.text == "under" else None


@rule("names unit *?")
def below(names: Token, word: Token, following: Token | None) -> Rewrite:
    """A计划下的关键词"""
    return [names, *present(following and following.marked("inside"))] if word.text == "下" else None
