"""Reads a question into the queries that answer it, or raises `Unclear`."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _
from pydantic import ValidationError

from apps.ads.language.clause import CONTENT, Clause
from apps.ads.language.compose import compose
from apps.ads.language.draft import Draft
from apps.ads.language.following import Start, place_in, rows_of, start
from apps.ads.language.grammar import parse
from apps.ads.language.parts import dependency, parts_of
from apps.ads.language.setting import Ask, Earlier, Setting
from apps.ads.language.tidy import tidy
from apps.ads.language.tokeniser import Tokeniser
from apps.ads.language.tokens import Token
from apps.ads.language.topic import asks_what_it_means
from apps.ads.language.unclear import NotAboutData, Unclear
from apps.phrases.spelling import normalise

MOST_STEPS = 6
MOST_TOKENS = 120
# Once normalised, when one character may have become eighteen.
MOST_CHARACTERS = 2000
# English marks a question of yes or no by its word order alone.
INVERTED = re.compile(r"(?:^|[,.?!] ?)(?:(?:so|and|ok|but) )?(?:did|is|was|has|have|are|were|does|do) (?!you\b)")
# Without an earlier result these ask nothing.
IDLE = frozenset({"which", "all", "chart", "split", "amount", "reverse", "count", "unfilter", "uncompare"})


def read(text: str, setting: Setting) -> list[Ask]:
    text = normalise(text)
    if len(text) > MOST_CHARACTERS:
        raise Unclear(_("That is too much at once. Please ask it in several questions."))
    if asks_what_it_means(text):
        raise NotAboutData(_("I can answer from your reports' figures, but I cannot advise on that."))
    anchor = setting.earlier.query.period if setting.earlier else None
    tokens, ignored = tidy(Tokeniser(text, setting.catalog, setting.today, anchor))
    if len(tokens) > MOST_TOKENS:
        raise Unclear(_("That is too much at once. Please ask it in several questions."))
    tokens = parse(tokens, setting.catalog.names)
    asking = CONTENT - {"which"} if setting.earlier else CONTENT - IDLE
    if not any(token.kind in asking and token.value != "weak" for token in tokens):
        raise NotAboutData(_("Ask me about the figures in your ad reports. For example:"))
    if INVERTED.search(text):
        tokens.append(Token("yesno", None, len(text), len(text)))
    asks: list[Ask] = []
    for clause in parts_of(tokens, setting.today):
        try:
            asks += steps(clause, setting, asks)
        except (ValidationError, OverflowError):
            raise Unclear(_("Those parts do not fit into one question. Please ask for less at once.")) from None
        if len(asks) > MOST_STEPS:
            raise Unclear(_("That is too much at once. Please ask it in several questions."))
    return [*asks[:-1], replace(asks[-1], ignored=tuple(ignored))]


def steps(clause: Clause, setting: Setting, before: list[Ask]) -> list[Ask]:
    names = (f"result_{setting.number + len(before) + place}" for place in (0, 1))
    if before:
        setting = replace(
            setting, period=None, earlier=Earlier(before[-1].name, before[-1].query, origin=before[-1].origin)
        )
    # "The second plan's keywords" chooses a row of the last result, with no new ranking.
    split = None if setting.earlier and place_in(clause, setting.earlier) else dependency(clause)
    if not split:
        return [compose(start(clause.understood(), setting, bool(before)), setting, next(names))]
    inner, outer = (each.understood() for each in split)
    if not inner.has("period"):
        inner = Clause([*inner.tokens, *outer.periods[:1]])
    first = replace(compose(start(inner, setting, bool(before)), setting, next(names)), inner=True)
    leaving = "exclude" in inner.tokens[0].marks and inner.tokens[0].kind == "rank"
    rows = rows_of(Earlier(first.name, first.query), first.query.by, slice(None), leaving)
    draft = Draft(
        first.query.period, by=first.query.by, filters=(*first.query.filters, rows), contains=first.query.contains
    )
    if leaving and outer.measured and not outer.selects:
        draft.by = ()
    if not outer.measured:
        draft.metrics = first.query.named_metrics
    outer = Clause(
        [*outer.without(*outer.all("ref")).tokens, Token("ref", "single" if first.query.limit == 1 else "rows")]
    )
    if outer.has("amount"):
        start(Clause(outer.all("amount")), replace(setting, earlier=None))
    return [first, compose(Start(draft, outer, following=True), setting, next(names))]
