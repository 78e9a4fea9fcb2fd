"""Keeps the glossary in step with the documents."""

import re
from collections.abc import Iterable, Iterator, Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from apps.core.rows import lock_name
from apps.knowledge.glossary.models import Mention, Relation, Says, Statement, Term
from apps.knowledge.glossary.names import HAN, Finder, Place, heads_of, key_of
from apps.knowledge.glossary.reading import entries_in
from apps.knowledge.glossary.reading.entry import Entry, lines_of, plain
from apps.knowledge.glossary.reading.relations import relations_in
from apps.knowledge.models import Document

AROUND = 60
BATCH = 1000
CHINESE = re.compile(f"[{HAN}]")


@transaction.atomic
def learn(documents: Sequence[tuple[Document, str]]) -> None:
    """Replace what was known from these documents, all of one organisation, by what their texts say now."""
    if not documents:
        return
    organisation_id = documents[0][0].organisation_id
    said = [(document, entry) for document, text in documents for entry in entries_in(document.title, text)]
    take_turns(organisation_id)
    terms = terms_for(organisation_id, [entry for _document, entry in said])
    Statement.objects.filter(document__in=[document for document, _text in documents]).delete()
    Statement.objects.bulk_create(
        (
            Statement(organisation_id=organisation_id, term=term, document=document, kind=kind, text=text)
            for document, entry in said
            if not (term := terms[key_of(entry.name)]).deleted
            for kind, text in statements_of(entry)
        ),
        batch_size=BATCH,
    )
    Term.objects.filter(edited=False, deleted=False, statements=None).delete()
    note_mentions(documents)


def take_turns(organisation_id: UUID) -> None:
    """Two writers could both find a name free, or one could mention a term that the other is removing."""
    lock_name(f"glossary {organisation_id}")


def terms_for(organisation_id: UUID, entries: Sequence[Entry]) -> dict[str, Term]:
    """The term of each entry by its key, made if it is new, and ready to be found under the entry's aliases."""
    keys = list({key_of(entry.name) for entry in entries})
    found = Term.objects.filter(Q(key__in=keys) | Q(former__overlap=keys))
    terms = {key: term for term in found for key in term.former} | {term.key: term for term in found}
    given = Statement.objects.filter(term__in=found, kind=Says.ALIAS).values_list("term", "text").distinct()
    known = {(term_id, key_of(text)) for term_id, text in given}
    changed = set()
    for entry in entries:
        key = key_of(entry.name)
        is_new = key not in terms
        term = terms.setdefault(key, Term(organisation_id=organisation_id, name=entry.name, key=key))
        has_news = is_new or any((term.id, key_of(alias)) not in known for alias in entry.aliases)
        if has_news and not term.edited and not term.deleted:
            term.heads = sorted({*term.heads, *heads_of([entry.name, *entry.aliases])})
            term.unsought_since = timezone.now()
            changed.add(term)
    Term.objects.bulk_create(
        changed,
        batch_size=BATCH,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["heads", "unsought_since"],
    )
    return terms


def statements_of(entry: Entry) -> Iterator[tuple[Says, str]]:
    yield from ((Says.ALIAS, alias) for alias in entry.aliases)
    if entry.definition:
        yield Says.DEFINITION, entry.definition
    elif not entry.aliases:
        yield Says.NAME, entry.name


def finder_of(terms: Iterable[Term]) -> Finder[UUID]:
    return Finder((name, term.id) for term in terms for name in [term.name, *term.aliases])


def note_mentions(documents: Sequence[tuple[Document, str]]) -> None:
    """Replace these documents' mentions of terms, and the relations that they state."""
    texts = {document: "\n".join([document.title, *lines_of(text)]) for document, text in documents}
    terms = Term.described(offline=True)
    finder, chinese = finder_of(terms), {term.id for term in terms if CHINESE.search(term.name)}
    mentions, relations = [], []
    for document, text in texts.items():
        owner = {"organisation_id": document.organisation_id, "document": document}
        places = finder.places(text)
        # The title serves only if the body has no mention.
        ordered = sorted(places, key=lambda place: (place.end <= len(document.title), place.start), reverse=True)
        first = {term_id: place for place in ordered for term_id in place.owners}
        mentions += [Mention(term_id=each, excerpt=excerpt(text, place), **owner) for each, place in first.items()]
        relations += [
            Relation(subject_id=subject, kind=kind, target_id=target, **owner)
            for subject, kind, target in set(relations_in(text, [meant(text, each, chinese) for each in places]))
        ]
    Mention.objects.filter(document__in=texts).delete()
    Relation.objects.filter(document__in=texts).delete()
    Mention.objects.bulk_create(mentions, batch_size=BATCH)
    Relation.objects.bulk_create(relations, batch_size=BATCH)


def meant(text: str, place: Place[UUID], chinese: set[UUID]) -> Place[UUID]:
    """Of terms that share an abbreviation, the one named in the language around it. If that is not one, none."""
    if len(place.owners) == 1:
        return place
    is_chinese = bool(CHINESE.search(text, max(0, place.start - 15), place.end + 15))
    owners = [each for each in place.owners if (each in chinese) == is_chinese]
    return Place(place.start, place.end, owners if len(owners) == 1 else [])


def excerpt(text: str, place: Place[UUID]) -> str:
    before = text[max(0, place.start - AROUND) : place.start].rpartition("\n")[2]
    after = text[place.end : place.end + AROUND].partition("\n")[0]
    words = plain(before + text[place.start : place.end] + after).strip("#>|- ")
    return f"{'…' * (len(before) == AROUND)}{words}{'…' * (len(after) == AROUND)}"
