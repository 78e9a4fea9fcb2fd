"""Speakers take words back: 上周，不对，上个月; "clicks instead of spend"."""

from apps.ads.language.grammar.engine import Rewrite, Rules, present
from apps.ads.language.tokens import BREAKS, MEASURES, Token, at, joined, of_kind

RULES = Rules()
rule = RULES.rule

FAMILIES = (MEASURES, ("period",), ("dim", "group"), ("names",), ("rank",), ("check",), ("chart",), ("amount",))


def family(token: Token) -> tuple[str, ...]:
    return next((kinds for kinds in FAMILIES if token.kind in kinds), ())


@rule("^ no sep", "sep no sep")
def no_wait(*tokens: Token) -> Rewrite:
    return tokens[-2].as_("correct")


@rule("correct $")
def i_mean(word: Token) -> Rewrite:
    return [] if word.text == "i mean" else None


@RULES.scan("correct")
def corrections(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        index += 1
        if token.kind != "correct":
            kept.append(token)
            continue
        while at(tokens, index).kind in (*BREAKS, "correct", "instead") and index < len(tokens):
            index += 1
        new = at(tokens, index)
        wrong = of_kind(kept, *family(new))
        if not wrong:
            # A correction of the turn before; within a question, there is no telling what it takes back.
            kept.append(
                token if of_kind(kept, *(kind for kinds in FAMILIES for kind in kinds)) else token.as_("instead")
            )
            continue
        if new.kind == "rank":
            new = new.as_("rank", new.value.merged(wrong[-1].value))
        kept[kept.index(wrong[-1])] = new
        while at(kept, len(kept) - 1).kind in BREAKS and kept:
            kept.pop()
        index += 1
    return kept


@rule("* instead *")
def replaced(first: Token, word: Token, second: Token) -> Rewrite:
    if not family(first) or family(first) != family(second):
        return None
    return [word, second] if word.chinese else [first, word]


@rule("instead than|compare? *")
def instead_of(word: Token, than: Token | None, old: Token) -> Rewrite:
    return (
        word if family(old) and not word.chinese and (than or (word.text == "instead" and "of" in old.marks)) else None
    )


@RULES.scan("exclude|excluded")
def not_that(tokens: list[Token]) -> list[Token]:
    """不是上周，是上个月 takes a word back; 不算6月18日 leaves a day out; 不要点击量 drops a column."""
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        token, following = tokens[index], at(tokens, index + 1)
        index += 1
        if token.kind == "exclude" and following.kind in ("period", "metric", "group", "dim", "chart"):
            alternative = len(of_kind(tokens, *family(following))) > 1
            index += 1 + (at(tokens, index + 1).kind == "excluded")
            if token.text in ("不是", "not", "不看", "别看") and alternative:
                kept.append(token.as_("instead"))
            elif following.kind in ("period", "metric"):
                kept.append(joined(f"without {following.kind}", following.value, token, following))
            else:
                kept += present(token, following)
        elif token.kind == "excluded" and at(kept, len(kept) - 1).kind == "period":
            kept.append(joined("without period", kept[-1].value, kept.pop(), token))
        else:
            kept.append(token)
    return kept
