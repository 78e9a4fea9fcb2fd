from uuid import UUID

from django.db.models import QuerySet

from apps.advisor.copy.screen.checking import Screen
from apps.advisor.copy.screen.reasons import Category
from apps.advisor.copy.screen.terms import Term, shipped
from apps.advisor.copy.terms.models import CopyTerm

SEARCHED = ["text", "key", "safer"]
MIRRORED = ["text", "category", "safer", "exceptions"]


def screen_for(facts: str = "") -> Screen:
    """With the list of the organisation in scope."""
    terms = dict(shipped())
    for row in CopyTerm.objects.filter(is_edited=True):
        pattern = terms[row.key].pattern if row.key in terms else None
        terms[row.key] = Term(row.text, Category(row.category), row.safer, tuple(row.exceptions), pattern, row.is_on)
    return Screen(list(terms.values()), facts)


def all_terms(organisation_id: UUID) -> QuerySet[CopyTerm]:
    """After bringing the rows of the shipped terms up to date."""
    rows = CopyTerm.objects.filter(organisation=organisation_id)
    # The page lists the newest first, which is then the file's own order.
    wanted = {key: row_for(key, organisation_id) for key in reversed(shipped())}
    stale = []
    for row in rows:
        fresh = wanted.get(row.key)
        if row.is_edited or (fresh and all(getattr(row, name) == getattr(fresh, name) for name in MIRRORED)):
            wanted.pop(row.key, None)
        else:
            stale.append(row.id)
    rows.filter(id__in=stale, is_edited=False).delete()
    CopyTerm.objects.bulk_create(wanted.values(), ignore_conflicts=True)
    return rows.all()


def row_for(key: str, organisation_id: UUID) -> CopyTerm:
    term = shipped()[key]
    return CopyTerm(
        organisation_id=organisation_id,
        key=key,
        text=term.text,
        category=term.category,
        safer=term.safer,
        exceptions=list(term.exceptions),
        is_shipped=True,
    )
