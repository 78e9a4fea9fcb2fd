"""The terms that a question uses."""

from dataclasses import dataclass
from uuid import UUID

from apps.accounts.models import Member, Role
from apps.core.arrays import holding_any
from apps.core.memo import Memo, once
from apps.knowledge.glossary.models import Term
from apps.knowledge.glossary.names import Finder, heads_in


@dataclass(frozen=True)
class Meaning:
    id: UUID
    name: str
    aliases: tuple[str, ...]
    definition: str
    # The words of the text that named it.
    said: str
    # The term's page. Blank unless the member can open it.
    url: str


def terms_in(text: str, member: Member, memo: Memo = None) -> list[Meaning]:
    """In the order of the text, each once."""
    return once(memo, f"terms:{member.id}:{text}", lambda: _terms_in(text, member))


def _terms_in(text: str, member: Member) -> list[Meaning]:
    near = list(holding_any(Term.objects.all(), "heads", heads_in(text)).values_list("id", flat=True))
    if not near:
        return []
    terms = Term.described(public=member.role == Role.ADVERTISER).filter(id__in=near)
    finder = Finder((name, term) for term in terms.order_by("-edited", "key") for name in [term.name, *term.aliases])
    said: dict[Term, str] = {}
    for place in finder.places(text):
        for term in place.owners:
            said.setdefault(term, text[place.start : place.end])
    return [
        Meaning(
            term.id,
            term.name,
            tuple(term.aliases),
            term.definition,
            words,
            term.get_absolute_url() if member.is_operator else "",
        )
        for term, words in said.items()
    ]


def names_in(text: str) -> list[list[str]]:
    """The name and aliases of each term that the text could hold, as advertisers know them."""
    near = holding_any(Term.objects.all(), "heads", heads_in(text)).values("id")
    return [[term.name, *term.aliases] for term in Term.described(public=True).filter(id__in=near)]
