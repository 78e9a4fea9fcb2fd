"""Chooses the memories that a prompt holds."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from apps.accounts.models import Member
from apps.agents.memory.models import Memory
from apps.core.errors import Problem
from apps.search import index
from apps.search.models import Collection

SHOWN = 5  # besides the targets


def relevant(member: Member, question: str) -> list[Memory]:
    """Every target, and the notes nearest to the question. With few notes, nothing is searched."""
    held = list(Memory.visible_to(member).select_related("collection"))
    notes = [each for each in held if not each.metric]
    if len(notes) > SHOWN:
        # When a remote embedding model is down, or the notes are being deleted, the newest will do.
        with suppress(Problem, Collection.DoesNotExist):
            hits = index.search(indexed(member, notes), question, SHOWN).hits
            places = {hit.key: place for place, hit in enumerate(hits)}
            notes.sort(key=lambda each: places.get(each.id, SHOWN))
    return [*(each for each in held if each.metric), *notes[:SHOWN]]


def indexed(member: Member, notes: list[Memory]) -> list[Collection]:
    """Indexing waits until here, so that remembering needs no embedding model and a change of model no job."""
    collections = {each.collection for each in notes if each.collection}
    current = [each for each in collections if index.is_current(each)]
    if missing := [each for each in notes if each.collection not in current]:
        current = current or [index.create_collection(member.organisation)]
        prepared = index.prepare(current[0], {each.id: [index.Item(each.id, each.text)] for each in missing})
        with transaction.atomic():
            rows = Memory.objects.filter(id__in=prepared.groups)
            kept = set(rows.select_for_update().order_by("id").values_list("id", flat=True))
            index.store(replace(prepared, groups={key: each for key, each in prepared.groups.items() if key in kept}))
            rows.update(collection=current[0])
            Collection.objects.filter(id__in=[each.id for each in collections if each not in current]).delete()
    return current
