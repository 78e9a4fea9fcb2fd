"""Splits, and the words that point at earlier results."""

from apps.ads.language.grammar.engine import Rewrite, Rules, present
from apps.ads.language.tokens import Token, at, joined, of_kind
from apps.ads.vocabulary import TIME_DIMENSIONS, Dimension

RULES = Rules()
rule = RULES.rule

CHOSEN = ("rank", "check", "names")


@rule("each|by each|all? dim")
def split_by(word: Token, more: Token | None, noun: Token) -> Rewrite:
    each = word.kind == "each" or (more and more.kind == "each")
    return joined("group", noun.value, word, noun).marked(*["each"] * bool(each))


@rule("overview this|it|those compare|split|than|group")
def how_does_that(how: Token, pointer: Token, verb: Token) -> Rewrite:
    """ "How does that compare?" asks for no overview."""
    return [pointer, verb] if how.text.startswith("how") else None


@rule("measure to? split")
def measure_wise(metric: Token, hyphen: Token | None, word: Token) -> Rewrite:
    return metric if word.text == "wise" else None


@rule("between dim")
def divided_between(word: Token, noun: Token) -> Rewrite:
    return joined("group", noun.value, word, noun) if noun.plural else None


@rule("dim split")
def split_after(noun: Token, word: Token) -> Rewrite:
    return noun.as_("group", noun.value) if word.tight and word.text not in ("broken down", "split", "分别") else None


@rule("group and|sep? dim")
def and_by(first: Token, word: Token | None, noun: Token) -> Rewrite:
    """ "By campaign and day" """
    return [first, noun.as_("group", noun.value)] if word and word.kind == "and" else None


@RULES.scan("trend")
def trend(tokens: list[Token]) -> list[Token]:
    timed = any(token.value in TIME_DIMENSIONS for token in of_kind(tokens, "group", "dim"))
    return [
        each
        for token in tokens
        for each in ([token, token.as_("group", Dimension.DATE)] if token.kind == "trend" and not timed else [token])
    ]


@RULES.scan("this|those|it|among|rest")
def pointers(tokens: list[Token]) -> list[Token]:
    """Keeps the words that point outside the question as `ref`, whose value is their kind."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind not in ("this", "those", "it", "among", "rest"):
            kept.append(token)
            continue
        before, after = at(kept, len(kept) - 1), at(tokens, index + 1)
        # 花费最多的那些计划, "keywords that have…", A和B这两个
        sorting = before.kind == "rank" and not token.chinese and before.value.form == "sort"
        attached = before.kind in (*CHOSEN, "dim", "which") and "of" not in token.marks and not sorting
        attached = attached and token.text not in ("they", "their", "them")
        if token.kind in ("this", "those") and attached:
            continue
        noun = after.kind == "dim" and after.tight
        if token.kind == "this" and token.chinese and not noun and "de" not in after.marks and after.kind != "again":
            continue
        kind = token.kind
        if kind in ("this", "it"):
            kind = "weak" if token.value == "weak" or (kind == "this" and not noun) else "it"
        pointer = token.as_("ref", kind).marked(*([f"count:{token.value}"] if isinstance(token.value, int) else []))
        kept.append(pointer.marked("noun") if noun else pointer)
    return kept


@rule("ref ref")
def twice(first: Token, second: Token) -> Rewrite:
    kinds = {first.value, second.value}
    kind = next(each for each in ("rest", "among", "those", "it", "weak") if each in kinds)
    return joined("ref", kind, first, second).marked(*second.marks)


@rule("exclude ref|rank dim? excluded?", "ref|rank dim? exclude|excluded $")
def except_those(*tokens: Token | None) -> Rewrite:
    return [
        token.marked("exclude") if token.kind != "dim" else token
        for token in present(*tokens)
        if token.kind in ("ref", "rank", "dim")
    ]
