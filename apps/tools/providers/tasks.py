"""Reading a provider, importing its operations, and publishing them. Each job's writes are one transaction."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.accounts import audit
from apps.core.errors import Problem
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.tools.actions import By, publish_tool, take_turns
from apps.tools.providers import offerings
from apps.tools.providers.models import Provider
from apps.tools.providers.reading import read


@job("tools.read_provider", label=gettext_lazy("Read a service's operations"))
def read_provider(run: Run, provider_id: UUID) -> Result:
    provider = refreshed(run, provider_id)
    return {"provider_id": str(provider.id), **offerings.counts_of(provider)}


@job("tools.import", label=gettext_lazy("Import tools"))
def import_tools(run: Run, provider_id: UUID, wanted: list[str] | None, read_first: bool = False) -> Result:
    if read_first:
        refreshed(run, provider_id)
    by, tools = starter_of(run), []
    with run.transaction():
        take_turns(by)
        provider = find(provider_id)
        rows = offerings.chosen(provider, wanted)
        unreadable = provider.offerings.filter(is_gone=False).exclude(reason="").order_by("position")
        skipped = [{"key": row.key, "reason": row.reason} for row in unreadable] if wanted is None else []
        for done, row in enumerate(rows):
            run.progress(done / len(rows), _("Making drafts"))
            try:
                tool = offerings.take(by, provider, row)
                tools.append({"name": tool.name, "method": row.method, "path": row.path, "key": row.key})
            except Problem as problem:
                skipped.append({"key": row.key, "reason": str(problem)})
        return run.succeed({"provider_id": str(provider.id), "tools": tools, "skipped": skipped})


@job("tools.publish_imported", label=gettext_lazy("Publish imported tools"))
def publish_tools(run: Run, provider_id: UUID, names: Sequence[str] | None) -> Result:
    by, published, skipped = starter_of(run), [], []
    with run.transaction():
        take_turns(by)
        provider = find(provider_id)
        tools = offerings.drafts_of(provider) if names is None else provider.tools.filter(name__in=names)
        for done, tool in enumerate(tools):
            run.progress(done / len(tools), _("Publishing"))
            try:
                publish_tool(by, tool)
                published.append(tool.name)
            except Problem as problem:
                skipped.append({"key": tool.name, "reason": str(problem)})
        return run.succeed({"published": published, "skipped": skipped})


def refreshed(run: Run, provider_id: UUID) -> Provider:
    run.progress(0, _("Reading"))
    document = read(before := find(provider_id))
    with run.transaction():
        take_turns(starter_of(run))
        provider = find(provider_id)
        if settings_of(provider) != settings_of(before):
            raise Problem(_("The service's settings changed while it was being read."))
        offerings.store(provider, document)
        audit.record(starter_of(run), "provider.read", provider, operations=len(document.operations))
    return provider


def settings_of(provider: Provider) -> tuple[object, ...]:
    return provider.url, provider.file_digest, provider.base_url, provider.auth


def find(provider_id: UUID) -> Provider:
    if provider := Provider.objects.filter(id=provider_id).first():
        return provider
    raise Problem(_("The service was deleted."))


def starter_of(run: Run) -> By:
    return run.job.started_by or run.job.organisation
