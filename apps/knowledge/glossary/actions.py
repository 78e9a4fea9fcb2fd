from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem
from apps.knowledge.glossary.extraction import take_turns
from apps.knowledge.glossary.models import DEFINITION_LENGTH, MAX_ALIASES, NAME_LENGTH, Link, Relation, Term
from apps.knowledge.glossary.names import distinct, heads_of, key_of
from apps.knowledge.glossary.tasks import start_seeking


@transaction.atomic
def add_term(
    by: Member, name: str, aliases: Sequence[str] = (), definition: str = "", staff_only: bool = False
) -> Term:
    take_turns(by.organisation_id)
    return save(by, Term(organisation=by.organisation), name, aliases, definition, staff_only, "term.create")


@transaction.atomic
def change_term(
    by: Member,
    term: Term,
    name: str | None = None,
    aliases: Sequence[str] | None = None,
    definition: str | None = None,
    staff_only: bool | None = None,
) -> Term:
    """What is left out stays as it reads now. From here on the term no longer follows its documents."""
    term = current(term)
    return save(
        by,
        term,
        term.name if name is None else name,
        term.aliases if aliases is None else aliases,
        term.definition if definition is None else definition,
        is_for_staff(term) if staff_only is None else staff_only,
        "term.change",
    )


@transaction.atomic
def delete_term(by: Member, term: Term) -> None:
    term = current(term)
    audit.record(by, "term.delete", term, aliases=term.aliases, definition=term.definition)
    term.statements.all().delete()
    term.mentions.all().delete()
    Relation.objects.filter(Q(subject=term) | Q(target=term)).delete()
    Term.objects.filter(id=term.id).update(
        deleted=True, own_aliases=[], own_definition="", heads=[], unsought_since=None
    )


@transaction.atomic
def relate(by: Member, subject: Term, kind: Link, target: Term) -> Relation:
    if subject == target:
        raise Problem(_("A term cannot be related to itself."))
    # Otherwise the operator's relation would go with the documents of either term.
    for term in (current(subject), current(target)):
        if not term.edited:
            change_term(by, term)
    relation = Relation(organisation=by.organisation, subject=subject, kind=kind, target=target)
    relation = relation.alike().filter(document=None).first() or relation
    relation.denied = False
    relation.save()
    audit.record(by, "term.relate", subject, kind=kind, target=target.name)
    return relation


@transaction.atomic
def unrelate(by: Member, relation: Relation) -> None:
    """The denial is kept, so that the next sync does not bring the relation back."""
    subject, target = current(relation.subject), current(relation.target)
    relation.alike().filter(document=None).delete()
    Relation.objects.create(
        organisation=by.organisation, subject=subject, kind=relation.kind, target=target, denied=True
    )
    audit.record(by, "term.unrelate", subject, kind=relation.kind, target=target.name)


def is_for_staff(term: Term) -> bool:
    """An extracted term is, unless advertisers can already read all that it says."""
    if term.edited:
        return term.staff_only
    public = Term.described(public=True).filter(id=term.id).first()
    return not public or (len(public.aliases), public.definition) != (len(term.aliases), term.definition)


def current(term: Term) -> Term:
    take_turns(term.organisation_id)
    if found := Term.described().filter(id=term.id).first():
        return found
    raise Conflict(_("“%(name)s” is no longer in the glossary.") % {"name": term.name})


def save(
    by: Member, term: Term, name: str, aliases: Sequence[str], definition: str, staff_only: bool, action: str
) -> Term:
    names = [" ".join(each.split()) for each in [name, *filter(str.strip, aliases)]]
    definition = definition.replace("\r\n", "\n").strip()
    check(names, definition)
    name, *aliases = distinct(names)
    key = key_of(name)
    if twin := Term.described().filter(key=key).exclude(id=term.id).first():
        raise Conflict(_("“%(name)s” is already a term. Change that one instead.") % {"name": twin.name})
    # One that was deleted, or whose documents are gone or offline, gives up the name.
    Term.objects.filter(key=key).exclude(id=term.id).delete()
    if not term.key or {*map(key_of, names)} != {term.key, *map(key_of, term.aliases)}:
        term.unsought_since = timezone.now()
        start_seeking(by.organisation)
    term.former = sorted({*term.former, term.key} - {key, ""})
    term.name, term.key, term.heads, term.edited, term.staff_only = name, key, heads_of(names), True, staff_only
    term.own_aliases = term.known_as = aliases
    term.own_definition = term.definition = definition
    term.save()
    audit.record(by, action, term, aliases=aliases, definition=definition, staff_only=staff_only)
    return term


def check(names: Sequence[str], definition: str) -> None:
    if not all(1 <= len(name) <= NAME_LENGTH for name in names):
        raise Problem(_("A name or an alias needs 1 to %(limit)d characters.") % {"limit": NAME_LENGTH})
    if not all(any(map(str.isalnum, name)) for name in names):
        raise Problem(_("A name or an alias needs a letter, a digit or a Chinese character."))
    if len(distinct(names)) > MAX_ALIASES + 1:
        raise Problem(_("A term can have at most %(limit)d aliases.") % {"limit": MAX_ALIASES})
    if len(definition) > DEFINITION_LENGTH:
        raise Problem(_("A definition can have at most %(limit)d characters.") % {"limit": DEFINITION_LENGTH})
