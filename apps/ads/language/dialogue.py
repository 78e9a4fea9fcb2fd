"""Asking back: the options to offer, and what the next words then mean."""

from contextlib import suppress

from django.utils.translation import gettext as _

from apps.ads.language.reading import read
from apps.ads.language.setting import Ask, Setting
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import BREAKS, MEASURES, SOFT, Token
from apps.ads.language.unclear import NotAboutData, Unclear
from apps.ads.query.spelling import normalise

MEASURING = frozenset({*MEASURES, "overview", "howmuch", "earned", "orders", "best", "worst", "dearest", "cheapest"})
SUBJECTS = frozenset({"name", "period", "dim", "sum", "total", "account"})
CUES = frozenset({"again", "instead", "only", "add", "those", "it", "among", "exclude", "split", "nth", "ordinal"})


def mended(text: str, token: Token, words: str) -> str:
    text = normalise(text)
    before, after = text[: token.start], text[token.end :]
    gap = "" if not (before + after).isascii() and not words.isascii() else " "
    return " ".join(gap.join([before, words, after]).split())


def options_for(problem: Unclear, text: str, setting: Setting) -> list[tuple[str, str]]:
    """Labels and questions: the question with the unclear words replaced, wherever that makes it clear."""
    found = []
    for words in problem.instead if problem.token else ():
        assert problem.token
        question = mended(text, problem.token, words)
        try:
            read(question, setting)
        except Unclear as next_problem:
            # Choosing a name is progress even if another word is still unclear.
            if not words or isinstance(next_problem, NotAboutData) or str(next_problem) == str(problem):
                continue
        found.append((words or _("Ignore “%(word)s”") % {"word": problem.token.text}, question))
    return found


def read_after(unanswered: str, text: str, setting: Setting) -> list[Ask]:
    """After a question that got no answer, a few words may mend it, but they cannot follow it up."""
    if not unanswered:
        return read(text, setting)
    said, kinds = kinds_in(text, setting), kinds_in(unanswered, setting)
    if is_whole(said):
        return read(text, setting)
    try:
        read(unanswered, setting)
    except Unclear as problem:
        if problem.token and problem.instead and len(said - {"dim", "unknown"}) <= 1 and said.isdisjoint(CUES):
            for words in filter(None, problem.instead):
                if kinds_in(words, setting) - {"dim"} >= said - {"dim", "unknown"}:
                    with suppress(Unclear):
                        return read(mended(unanswered, problem.token, text), setting)
    if is_whole(kinds) and (setting.earlier or said & CUES or not said & MEASURING):
        read(text, setting)
        raise Unclear(_("I could not answer the last question, so I cannot build on it. Please ask this one in full."))
    return read(text, setting)


def kinds_in(text: str, setting: Setting) -> set[str]:
    tokens = Tokeniser(normalise(text), setting.catalog, setting.today).tokens()
    return {token.kind for token in tokens} - SOFT - set(BREAKS)


def is_whole(kinds: set[str]) -> bool:
    """It says what to measure, and of what or when."""
    return bool(kinds & MEASURING and kinds & SUBJECTS and kinds.isdisjoint({"those", "among", "again"}))
