"""Keeps the samples' vectors in the index. Dispatch does not wait for it: a story without them is matched by words."""

from datetime import timedelta
from typing import Any
from uuid import uuid4, uuid5

from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _
from django_scopes import scope

from apps.accounts.models import Organisation
from apps.configuration.settings import Stories
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.search import embedding, index
from apps.search.embedders import current_embedder
from apps.search.models import Group
from apps.search.signals import model_changed
from apps.search.tasks import enqueue_once
from apps.stories.dispatch.loading import current
from apps.stories.models import Repertoire


@job("stories.index", label=_("Index stories for dispatch"))
def index_stories(run: Run) -> Result:
    repertoire = Repertoire.objects.select_related("collection", "organisation").get()
    collection = repertoire.collection
    if collection and not index.is_current(collection):
        collection.delete()
        collection = None
    if not collection:
        collection = index.create_collection(repertoire.organisation)
        Repertoire.objects.update(collection=collection)
    loaded = current(repertoire.organisation_id, Stories())
    stories = loaded.stories if loaded else []
    groups = {each.id: [index.Item(uuid5(each.id, text), text) for text in each.texts] for each in stories}
    gone = Group.objects.filter(collection=collection).exclude(key__in=groups).values_list("key", flat=True)
    prepared = index.prepare(
        collection, groups | {key: [] for key in gone}, lambda done: run.progress(done, str(_("Embedding")))
    )
    with run.transaction():
        index.store(prepared)
        # A change meanwhile leaves it to be indexed again.
        Repertoire.objects.filter(revision=repertoire.revision).update(revision=uuid4(), is_indexed=True)
    return {"stories": len(stories)}


@periodic("stories.index_changed", every=timedelta(seconds=10))
def index_changed() -> None:
    changed = Repertoire.objects.filter(is_indexed=False)
    for organisation in Organisation.objects.filter(id__in=changed.values("organisation")):
        with scope(organisation=organisation):
            if embedding.is_ready(current_embedder(organisation.id)):
                enqueue_once(index_stories(), organisation)


@receiver(model_changed)
def start_again(organisation: Organisation, **_more: Any) -> None:
    Repertoire.objects.filter(organisation=organisation).update(revision=uuid4(), is_indexed=False)
