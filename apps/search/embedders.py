"""Which embedding model an organisation uses."""

import time
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django_scopes import scope, scopes_disabled

from apps.accounts import audit
from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member, Organisation
from apps.jobs.run import Run
from apps.search import embedding
from apps.search.models import Embedder
from apps.search.signals import model_changed

POLL_SECONDS = 0.2


def current_embedder(organisation_id: UUID) -> Embedder:
    ours = Embedder.objects.filter(organisation=organisation_id)
    if embedder := ours.filter(in_use=True).first():
        return embedder
    default = {"organisation_id": organisation_id, "name": settings.EMBEDDING_MODEL, "url": ""}
    return ours.get_or_create(in_use=True, defaults={**default, "by_default": True})[0]


@transaction.atomic
def switch(embedder: Embedder, member: Member | None, *, by_default: bool) -> None:
    organisation = lock_organisation(embedder.organisation_id)
    before = current_embedder(organisation.id)
    Embedder.objects.filter(id=before.id).update(in_use=False, by_default=False)
    Embedder.objects.filter(id=embedder.id).update(in_use=True, by_default=by_default)
    if before.id != embedder.id:
        audit.record(member or organisation, "embedder.change", embedder, url=embedder.url, before=before.name)
        model_changed.send(Embedder, organisation=organisation, member=member)


def wait_for_model(run: Run) -> None:
    """Hold a job while the organisation's model is on its way, so that what it indexes gets vectors at once."""
    download = embedding.download_of(current_embedder(run.job.organisation_id))
    if download:
        embedding.ask_for(download)
        while download.worth_waiting_for():
            run.progress(run.job.progress, _("Waiting for the embedding model to download"))
            time.sleep(POLL_SECONDS)


def ask_for_default() -> None:
    """Start getting the installation's model, unless every organisation has chosen another."""
    with scopes_disabled():
        choosers = Embedder.objects.filter(in_use=True, by_default=False).values("organisation")
        needed = Organisation.objects.exclude(id__in=choosers).exists()
    if needed:
        embedding.is_ready(Embedder(name=settings.EMBEDDING_MODEL))


def ask_for_those_in_use() -> None:
    """As a process starts, so that a new machine has its copies before the first search needs them."""
    ask_for_default()
    with scopes_disabled():
        for embedder in Embedder.objects.filter(in_use=True, by_default=False, url="").distinct("name"):
            embedding.is_ready(embedder)


def follow_default() -> None:
    """Once the installation's new default is here, it replaces the old one wherever no other was chosen."""
    name = settings.EMBEDDING_MODEL
    with scopes_disabled():
        behind = list(Embedder.objects.filter(by_default=True).exclude(name=name).select_related("organisation"))
    if behind and (name == embedding.NO_MODEL or embedding.is_ready(Embedder(name=name))):
        for old in behind:
            with scope(organisation=old.organisation):
                new = Embedder.objects.get_or_create(organisation=old.organisation, name=name, url="")[0]
                switch(new, None, by_default=True)
