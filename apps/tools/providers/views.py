from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_filters import ChoiceFilter, FilterSet
from django_htmx.http import HttpResponseClientRefresh

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Conflict, Problem
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.tools.actions import publish_tool, take_offline
from apps.tools.models import Registration
from apps.tools.providers import actions, offerings
from apps.tools.providers.forms import ProviderForm
from apps.tools.providers.models import Offering, Provider

SEARCHED = ["name", "url", "file_name", "server"]

PROVIDERS = Listing(
    title=_("Tools"),
    columns=[
        Column(_("Service"), str, sort="name", link=Provider.get_absolute_url),
        Column(_("Kind"), "get_kind_display", sort="kind"),
        Column(_("Server"), "server", minor=True),
        Column(_("Tools"), "tool_count", sort="tool_count", numeric=True),
        Column(_("Last read"), sort="read_at", template="tools/providers/read_cell.html"),
    ],
    empty=_("Import an OpenAPI document or an MCP server, and choose which of its operations become tools."),
    search=SEARCHED,
    bulk=[Bulk("refresh", _("Refresh"), lambda request, row: actions.refresh(member_of(request), row))],
    live=lambda row: bool(row.job and not row.job.finished),
)


class OfferingFilter(FilterSet):  # type: ignore[misc]
    status = ChoiceFilter(label=_("Status"), choices=Offering.Status.choices)
    writes = ChoiceFilter(label=_("Effect"), choices=[(False, _("Reads")), (True, _("Writes"))])


def tool_of(row: Offering) -> Registration:
    if tool := row.provider.tools.filter(operation=row.key).first():
        return tool
    raise Conflict(_("%(operation)s has not been imported.") % {"operation": row})


OFFERINGS = Listing(
    title=_("Operations"),
    columns=[
        Column(_("Operation"), sort="key", template="tools/providers/operation_cell.html"),
        Column(_("Effect"), sort="writes", template="tools/providers/effect_cell.html", minor=True),
        Column(_("Status"), sort="status", template="tools/providers/status_cell.html"),
        Column(_("Tool"), sort="tool_name", template="tools/providers/tool_cell.html", minor=True),
    ],
    empty=_("The service offers no operations."),
    search=offerings.SEARCHED,
    filters=OfferingFilter,
    order="position",
    bulk=[
        Bulk(
            "import", _("Import as drafts"), lambda request, row: offerings.take(member_of(request), row.provider, row)
        ),
        Bulk("publish", _("Publish"), lambda request, row: publish_tool(member_of(request), tool_of(row))),
        Bulk("offline", _("Take offline"), lambda request, row: take_offline(member_of(request), tool_of(row))),
    ],
    per_page=100,
)


def find(provider_id: UUID) -> Provider:
    return get_object_or_404(Provider.objects.select_related("job"), id=provider_id)


@allow(Role.OPERATOR)
def providers(request: HttpRequest) -> HttpResponse:
    rows = Provider.objects.select_related("job").defer("job__result", "job__log").annotate(tool_count=Count("tools"))
    return render_list(request, PROVIDERS, rows, "tools/providers/list.html")


@allow(Role.OPERATOR)
def edit(request: HttpRequest, provider_id: UUID | None = None) -> HttpResponse:
    """Without an id, make a new one."""
    provider, by = find(provider_id) if provider_id else None, member_of(request)
    form = ProviderForm(posted(request), request.FILES or None, provider)
    if form.is_valid():
        with errors_on(form), transaction.atomic():
            if provider:
                actions.change_provider(by, provider, **form.settings())
                messages.success(request, _("Saved."))
                return redirect(provider)
            actions.refresh(by, added := actions.add_provider(by, form.kind, **form.settings()))
            return redirect(added)
    return render(request, "tools/providers/edit.html", {"form": form, "provider": provider})


@allow(Role.OPERATOR)
def provider(request: HttpRequest, provider_id: UUID) -> HttpResponse:
    found = find(provider_id)
    if request.headers.get("HX-Target") == "progress":
        if not found.job or found.job.finished:
            return HttpResponseClientRefresh()
        return render(request, "tools/providers/progress.html", {"provider": found})
    counts = offerings.counts_of(found)
    context: dict[str, Any] = {
        "provider": found,
        "counts": counts,
        "statuses": [(status, counts[status]) for status in Offering.Status if counts[status]],
        "importable": counts[Offering.Status.NEW] + counts[Offering.Status.AVAILABLE],
        "drafts": offerings.drafts_of(found).count(),
        "tool_count": found.tools.count(),
    }
    return render_list(request, OFFERINGS, offerings.offerings_of(found), "tools/providers/provider.html", context)


@allow(Role.OPERATOR)
@require_POST
def refresh(request: HttpRequest, provider_id: UUID) -> HttpResponse:
    found = find(provider_id)
    if file := request.FILES.get("file"):
        actions.change_provider(member_of(request), found, file=file)
    else:
        actions.refresh(member_of(request), found)
    return redirect(found)


@allow(Role.OPERATOR)
@require_POST
def import_all(request: HttpRequest, provider_id: UUID) -> HttpResponse:
    """Those of the statuses in the query."""
    found = find(provider_id)
    rows = offerings.offerings_of(found).filter(**{"status__in": request.GET.getlist("status")})
    if not (keys := [row.key for row in rows]):
        raise Problem(_("There is nothing to import."))
    actions.import_operations(member_of(request), found, keys)
    return redirect(found)


@allow(Role.OPERATOR)
@require_POST
def publish(request: HttpRequest, provider_id: UUID) -> HttpResponse:
    actions.publish_tools(member_of(request), found := find(provider_id))
    return redirect(found)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, provider_id: UUID) -> HttpResponse:
    actions.delete_provider(member_of(request), find(provider_id), with_tools=request.POST.get("tools") == "delete")
    messages.success(request, _("The service was deleted."))
    return redirect("providers:list")
