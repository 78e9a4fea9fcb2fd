from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member, Organisation
from apps.core.errors import Problem
from apps.core.outbound.settings import checked
from apps.core.punctuation import commas
from apps.jobs.models import Job
from apps.knowledge import documents, help, tasks
from apps.knowledge.actions.scenarios import checked_name, default_scenario
from apps.knowledge.connectors import CONNECTORS, WRITTEN
from apps.knowledge.models import OWN_SOURCES, Source
from apps.knowledge.pipeline import Pipeline
from apps.search import index

SYNC_MINUTES = range(5, 60 * 24 * 31 + 1)


@transaction.atomic
def create_source(
    by: Member,
    name: str,
    kind: str,
    settings: Mapping[str, Any] | None = None,
    staff_only: bool = False,
    sync_minutes: int | None = None,
    pipeline: Pipeline | None = None,
) -> Source:
    """It joins the default scenario, and is synced at once if it can be."""
    if kind not in CONNECTORS:
        raise Problem(_("The kind must be one of: %(kinds)s.") % {"kinds": commas(CONNECTORS)})
    source = new_source(by.organisation, checked_name(name), kind, pipeline or Pipeline())
    source.staff_only = staff_only
    configure(source, settings or {})
    schedule(source, sync_minutes)
    source.save()
    audit.record(by, "source.create", source, kind=kind)
    if source.connector.listing:
        documents.start(tasks.sync_source(source.id), source, by)
    return source


def new_source(organisation: Organisation, name: str, kind: str, pipeline: Pipeline, role: str = "") -> Source:
    how = pipeline.model_dump(mode="json")
    source = Source.objects.create(
        organisation=organisation,
        name=name,
        kind=kind,
        role=role,
        pipeline=how,
        built_with=how,
        collection=index.create_collection(organisation),
    )
    default_scenario(organisation).sources.add(source)
    return source


@transaction.atomic
def own_source(organisation: Organisation, role: str) -> Source:
    """One that the product makes when it is first needed."""
    lock_organisation(organisation.id)
    name = str(OWN_SOURCES[role])
    return Source.objects.filter(role=role).first() or new_source(organisation, name, WRITTEN.kind, Pipeline(), role)


@transaction.atomic
def change_source(
    by: Member, source: Source, name: str, settings: Mapping[str, Any], staff_only: bool, sync_minutes: int | None
) -> None:
    """A secret that is left blank is kept."""
    documents.lock(source)
    source.name, source.staff_only = checked_name(name), staff_only
    configure(source, settings)
    if sync_minutes != source.sync_minutes:
        schedule(source, sync_minutes)
    source.save()
    audit.record(by, "source.change", source, staff_only=staff_only, sync_minutes=sync_minutes)


def configure(source: Source, given: Mapping[str, Any]) -> None:
    connector = source.connector
    source.settings, source.sealed = checked(
        connector.form, given, (source.settings, source.sealed), secrets=connector.secrets, address=connector.address
    )


def schedule(source: Source, minutes: int | None) -> None:
    if minutes is not None and not source.connector.listing:
        raise Problem(_("Documents are sent to this source, so there is nothing to fetch."))
    if minutes is not None and minutes not in SYNC_MINUTES:
        raise Problem(_("A source can sync at most every 5 minutes, and at least once a month."))
    source.sync_minutes = minutes
    source.next_sync_at = timezone.now() + timedelta(minutes=minutes) if minutes else None


@transaction.atomic
def set_pipeline(by: Member, source: Source, pipeline: Pipeline) -> Job:
    documents.lock(source)
    source.pipeline = pipeline.model_dump(mode="json")
    source.save(update_fields=["pipeline"])
    audit.record(by, "source.pipeline", source, **source.pipeline)
    return documents.start(tasks.rebuild_source(source.id), source, by)


@transaction.atomic
def sync_source(by: Member, source: Source) -> Job:
    """For a source with nothing to fetch, it indexes whatever is still waiting."""
    audit.record(by, "source.sync", source)
    work = tasks.sync_source if source.connector.listing else tasks.index_source
    return documents.start(work(source.id), source, by)


@transaction.atomic
def rebuild_source(by: Member | None, source: Source) -> Job:
    audit.record(by or source.organisation, "source.rebuild", source)
    return documents.start(tasks.rebuild_source(source.id), source, by)


@transaction.atomic
def delete_source(by: Member, source: Source) -> None:
    documents.lock(source)
    audit.record(by, "source.delete", source)
    collections = [each for each in (source.collection, source.next_collection) if each]
    documents.remove(source, source.documents.all())
    source.delete()
    for collection in collections:
        collection.delete()


@transaction.atomic
def install_help(by: Member | Organisation) -> Source:
    """Installing again restores and updates the articles, and keeps their corrections."""
    member = by if isinstance(by, Member) else None
    source = own_source(by.organisation if isinstance(by, Member) else by, "help")
    documents.save(source, help.articles())
    documents.start_indexing(source, member)
    audit.record(by, "source.install_help", source)
    return source
