"""Brings the index up to date with the marks. Recall does not wait for it: only the vectors come from there."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import Organisation
from apps.jobs.run import Run
from apps.search import embedding, index
from apps.search.embedders import current_embedder
from apps.search.models import Collection
from apps.tools.models import Mark, Registration, Shelf
from apps.tools.recall.texts import texts_of

# A request embeds so many new texts, of so many tools, before it answers. More is a job's work.
FEW_TEXTS, FEW_TOOLS = 200, 25
BATCH_TEXTS = 1000


def index_if_few(organisation_id: UUID) -> None:
    marks = waiting(FEW_TOOLS + 1)
    if 0 < len(marks) <= FEW_TOOLS and embedding.is_ready(embedder := current_embedder(organisation_id)):
        groups = groups_of(marks)
        texts = {item.text for items in groups.values() for item in items}
        if len(texts) - len(index.stored_vectors(embedder, texts)) <= FEW_TEXTS:
            prepared = index.prepare(collection_of(organisation_id), groups)
            with transaction.atomic():
                store(prepared, marks, wait=False)


def index_all(run: Run, share: float = 1) -> int:
    """Takes that share of the job's progress, and gives the number of tools. Each batch is in force at once."""
    organisation_id, done, total = run.job.organisation_id, 0, Mark.objects.filter(indexed=False).count()
    while embedding.is_ready(current_embedder(organisation_id)) and (marks := waiting(FEW_TOOLS)):
        groups = groups_of(marks)
        while len(groups) > 1 and sum(map(len, groups.values())) > BATCH_TEXTS:
            del marks[groups.popitem()[0]]
        step = share / max(total, done + len(marks))
        prepared = index.prepare(
            collection_of(organisation_id), groups, partial(report, run, done * step, len(marks) * step)
        )
        with run.transaction():
            done += store(prepared, marks, wait=True)
    return done


def report(run: Run, start: float, span: float, fraction: float) -> None:
    run.progress(start + span * fraction, _("Embedding"))


def waiting(count: int) -> dict[UUID, UUID]:
    return dict(Mark.objects.filter(indexed=False).values_list("id", "revision")[:count])


def groups_of(marks: Mapping[UUID, UUID]) -> dict[UUID, list[index.Item]]:
    """A tool that is gone, or no longer published, has an empty one."""
    found = {tool.id: texts.all() for tool, texts in texts_of(marks.keys()).items()}
    return {id: [index.Item(uuid5(id, text), text) for text in found.get(id, [])] for id in marks}


def collection_of(organisation_id: UUID) -> Collection:
    """One made by an earlier model is thrown away."""
    if held := Shelf.objects.select_related("collection").get().collection:
        if index.is_current(held):
            return held
        held.delete()
    with transaction.atomic():
        shelf = Shelf.objects.select_for_update(no_key=True).get()
        if not shelf.collection:
            shelf.collection = index.create_collection(Organisation.objects.get(id=organisation_id))
            shelf.save(update_fields=["collection"])
    return shelf.collection


def store(prepared: index.Prepared, marks: Mapping[UUID, UUID], wait: bool) -> int:
    """Of tools that have not changed since `marks` was read. The collection is always locked before the shelf."""
    collection = Collection.objects.filter(id=prepared.collection.id)
    if not collection.select_for_update(no_key=True, skip_locked=not wait):
        return 0
    same = Mark.objects.filter(id__in=marks, revision__in=marks.values())
    ids = list(same.values_list("id", flat=True))
    index.store(replace(prepared, groups={id: prepared.groups[id] for id in ids}))
    Shelf.objects.update(revision=uuid4())
    same.exclude(id__in=Registration.objects.values("id")).delete()
    same.update(revision=uuid4(), indexed=True)
    return len(ids)
