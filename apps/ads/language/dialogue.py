"""Asking back: the options to offer, and what the next words then mean."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from apps.ads.language import chatter
from apps.ads.language.reading import read
from apps.ads.language.setting import Ask, Setting
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import BREAKS, MEASURES, SOFT, Token, at, of_kind
from apps.ads.language.unclear import NotAboutData, Unclear
from apps.ads.language.when import period_of
from apps.phrases.spelling import normalise

MEASURING = frozenset({*MEASURES, "overview", "howmuch", "earned", "orders", "best", "worst", "dearest", "cheapest"})
SUBJECTS = frozenset({"name", "period", "dim", "sum", "total", "account"})
POINTING = frozenset({"again", "instead", "those", "among", "this"})
CUES = POINTING | frozenset({"only", "add", "it", "exclude", "split", "nth", "ordinal"})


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


def read_after(unanswered: Sequence[str], text: str, setting: Setting) -> list[Ask]:
    """After questions that got no answer, the latest first, a few words may mend one but cannot follow it up."""
    if not unanswered:
        return read(text, setting)
    tokens = tokens_of(text, setting)
    said = kinds_in(tokens)
    # Put into the last question, talk would be dropped, and take the word that was not understood with it.
    if not of_kind(tokens, *chatter.CUES) and (asks := as_reply(unanswered[0], text, said, setting)):
        return asks
    lost = next((each for question in unanswered if is_whole(kinds_in(each := tokens_of(question, setting)))), None)
    if not lost:
        return read(text, setting)
    periods = [token.value.period for token in of_kind(lost, "period")]
    if len(periods) == 1 and periods[0] and periods[0].start <= setting.today:
        setting = replace(setting, period=period_of(of_kind(lost, "period")[0], setting.today))
    asks = read(text, setting)
    leaning = said & CUES or at(tokens, 0).kind in ("and", "then")
    if (is_whole(said) and not said & POINTING) or (said & MEASURING and not (leaning or setting.earlier)):
        return asks
    raise Unclear(_("I could not answer the last question, so I cannot build on it. Please ask this one in full."))


def as_reply(question: str, text: str, said: set[str], setting: Setting) -> list[Ask] | None:
    """Typing a name or a period when asked for one does what clicking it would."""
    said = said - {"dim", "unknown"}
    if len(said) > 1 or said & CUES:
        return None
    try:
        read(question, setting)
    except Unclear as problem:
        if problem.token and any(kinds_in(tokens_of(words, setting)) >= said for words in problem.instead if words):
            with suppress(Unclear):
                return read(mended(question, problem.token, text), setting)
    return None


def tokens_of(text: str, setting: Setting) -> list[Token]:
    return Tokeniser(normalise(text), setting.catalog, setting.today).tokens()


def kinds_in(tokens: list[Token]) -> set[str]:
    return {token.kind for token in tokens} - SOFT - set(BREAKS)


def is_whole(kinds: set[str]) -> bool:
    """It says what to measure, and of what or when."""
    return bool(kinds & MEASURING and kinds & SUBJECTS)
