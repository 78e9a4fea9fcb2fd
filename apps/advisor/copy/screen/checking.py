"""One line against the list and the facts."""

from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel

from apps.advisor.copy.screen.claims import Claim, unbacked
from apps.advisor.copy.screen.reasons import REASONS
from apps.advisor.copy.screen.spelt import Range, spelt
from apps.advisor.copy.screen.terms import Term, overlap, terms_in


class Flag(BaseModel):
    kind: Literal["term", "fact"]
    category: str
    label: str
    words: str
    start: int
    end: int
    # Of the Advertising Law of the PRC.
    articles: list[int]
    reason: str
    advice: str


class Screen:
    def __init__(self, terms: Sequence[Term], facts: str = "") -> None:
        self.terms, self.facts = terms, spelt(facts)

    def flags(self, text: str) -> list[Flag]:
        """In the line's order. They never overlap."""
        line = spelt(text)
        flags = [restricted(text, span, term) for span, term in terms_in(line, self.terms)]
        for span, claim in unbacked(line, self.facts):
            if not any(overlap(span, (each.start, each.end)) for each in flags):
                flags.append(self.not_given(text, span, claim))
        return sorted(flags, key=lambda each: each.start)

    def not_given(self, text: str, span: Range, claim: Claim) -> Flag:
        words = text[slice(*span)]
        is_patent = spelt(words).text.startswith(("专利", "patent"))
        keep = _("Keep it only if you can prove it.")
        return Flag(
            kind="fact",
            category=claim.value,
            label=str(claim.label),
            words=words,
            start=span[0],
            end=span[1],
            articles=[12] if is_patent else [11, 28] if claim in (Claim.FIGURE, Claim.SALES) else [8, 28],
            reason=_("It is not among the facts that you gave.") if self.facts.text else _("No fact was given for it."),
            advice=_("Give the patent's number and kind, or leave it out.") if is_patent else keep,
        )


def restricted(text: str, span: Range, term: Term) -> Flag:
    reason = REASONS[term.category]
    return Flag(
        kind="term",
        category=term.category.value,
        label=str(term.category.label),
        words=text[slice(*span)],
        start=span[0],
        end=span[1],
        articles=list(reason.articles),
        reason=str(reason.text),
        advice=_("Safer: “%(words)s”.") % {"words": term.safer} if term.safer else _("Safer: leave it out."),
    )
