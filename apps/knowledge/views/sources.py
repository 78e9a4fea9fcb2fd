from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, given_names, render_list
from apps.knowledge.actions import sources as actions
from apps.knowledge.api.sources import find_source
from apps.knowledge.connectors import CONNECTORS
from apps.knowledge.forms.sources import SourceForm
from apps.knowledge.models import OWN_SOURCES, DocumentState, Source


class SourceFilter(FilterSet):  # type: ignore[misc]
    kind = ChoiceFilter(
        label=_("Kind"), choices=[(kind, each.label) for kind, each in CONNECTORS.items()], empty_label=_("All")
    )


SOURCES = Listing(
    title=_("Knowledge"),
    columns=[
        Column(_("Source"), sort="name", template="knowledge/cells/source.html"),
        Column(_("Kind"), "connector.label", sort="kind", minor=True),
        Column(_("Documents"), "held", sort="held", numeric=True),
        Column(_("State"), template="knowledge/cells/source_state.html"),
        Column(_("Last synced"), "synced_at", sort="synced_at", minor=True),
    ],
    empty=_("Add a source, and the assistant will answer from its documents."),
    search=["name", given_names("name", *OWN_SOURCES.values())],
    filters=SourceFilter,
    bulk=[
        Bulk("sync", _("Sync"), lambda request, row: actions.sync_source(member_of(request), row)),
        Bulk("rebuild", _("Rebuild"), lambda request, row: actions.rebuild_source(member_of(request), row)),
        Bulk(
            "delete",
            _("Delete"),
            lambda request, row: actions.delete_source(member_of(request), row),
            confirm=_("Delete these sources, with their documents and corrections?"),
        ),
    ],
    live=lambda row: bool(row.job and not row.job.finished),
)


@allow(Role.OPERATOR)
def sources(request: HttpRequest) -> HttpResponse:
    rows = Source.objects.select_related("job").defer("job__log")
    failed = Count("documents", filter=Q(documents__state=DocumentState.FAILED))
    roles = set(Source.objects.values_list("role", flat=True))
    context = {"has_sources": bool(roles), "has_help": "help" in roles}
    counted = rows.annotate(held=Count("documents"), failed=failed)
    return render_list(request, SOURCES, counted, "knowledge/sources.html", context)


@allow(Role.OPERATOR)
@require_POST
def install_help(request: HttpRequest) -> HttpResponse:
    return redirect(actions.install_help(member_of(request)))


@allow(Role.OPERATOR)
def new(request: HttpRequest) -> HttpResponse:
    connector = CONNECTORS.get(request.GET.get("kind", ""))
    if not connector:
        return render(request, "knowledge/kinds.html", {"connectors": CONNECTORS.values()})
    form = SourceForm(posted(request), connector)
    if form.is_valid():
        with errors_on(form):
            try:
                return redirect(actions.create_source(member_of(request), kind=connector.kind, **form.values))
            except ValidationError as error:
                form.add_setting_errors(error)
    return render(request, "knowledge/new_source.html", {"form": form, "connector": connector})


@allow(Role.OPERATOR)
def settings(request: HttpRequest, source_id: UUID) -> HttpResponse:
    source = find_source(source_id)
    form = SourceForm(posted(request), source.connector, source)
    if form.is_valid():
        with errors_on(form):
            try:
                actions.change_source(member_of(request), source, **form.values)
                messages.success(request, _("Saved."))
                return redirect(source)
            except ValidationError as error:
                form.add_setting_errors(error)
        source.refresh_from_db()
    return render(request, "knowledge/source_settings.html", {"form": form, "source": source})


@allow(Role.OPERATOR)
@require_POST
def sync(request: HttpRequest, source_id: UUID) -> HttpResponse:
    source = find_source(source_id)
    actions.sync_source(member_of(request), source)
    return redirect(source)


@allow(Role.OPERATOR)
@require_POST
def rebuild(request: HttpRequest, source_id: UUID) -> HttpResponse:
    source = find_source(source_id)
    actions.rebuild_source(member_of(request), source)
    return redirect(source)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, source_id: UUID) -> HttpResponse:
    source = find_source(source_id)
    actions.delete_source(member_of(request), source)
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": source})
    return redirect("knowledge:sources")
