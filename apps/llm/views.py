from dataclasses import asdict, replace
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.configuration.reading import configured
from apps.core.forms import errors_on, posted
from apps.core.lists import Column, Listing, render_list
from apps.llm import actions, usage, uses
from apps.llm.charts import charts
from apps.llm.forms import EndpointForm
from apps.llm.models import Endpoint, Usage
from apps.llm.presets import presets
from apps.llm.probing import probe
from apps.traces.values import money

# In the session and not the address, so that no link can make a call that costs money.
TO_TEST = "model_to_test"

ENDPOINTS = Listing(
    title=_("Models"),
    columns=[
        Column(_("Name"), sort="name", template="llm/name.html"),
        Column(_("Model name"), "model", sort="model", minor=True),
        Column(_("Endpoint address"), "base_url", sort="base_url", minor=True),
    ],
    empty=_("Add a model."),
    search=["name", "model", "base_url"],
    order="created_at",
)
USAGE = Listing(
    title=_("Usage by day"),
    columns=[
        Column(_("Day (UTC)"), "day", sort="day"),
        Column(_("Model"), "endpoint_name", sort="endpoint_name"),
        Column(_("Calls"), "calls", sort="calls", numeric=True),
        Column(_("Failed"), "failures", sort="failures", numeric=True, minor=True),
        Column(_("Input tokens"), "prompt_tokens", sort="prompt_tokens", numeric=True, minor=True),
        Column(_("Of which cached"), "cached_tokens", sort="cached_tokens", numeric=True, minor=True),
        Column(_("Output tokens"), "output_tokens", sort="output_tokens", numeric=True, minor=True),
        Column(_("Model cost"), lambda row: money(row.cost), sort="cost", numeric=True),
    ],
    empty=_("No model has been called yet."),
    search=["endpoint_name"],
    order="-day",
)


@allow(Role.OPERATOR)
@require_safe
def endpoints(request: HttpRequest) -> HttpResponse:
    models = configured(member_of(request).organisation_id).settings.models
    used_for = Column(_("Used for"), lambda row: uses.in_words(uses.purposes_of(models, row)))
    context = {
        "has_endpoints": Endpoint.objects.exists(),
        "presets": presets(),
        "charts": charts(models),
        "is_spent": usage.is_spent(models),
    }
    listing = replace(ENDPOINTS, columns=[*ENDPOINTS.columns, used_for])
    return render_list(request, listing, Endpoint.objects.all(), "llm/list.html", context)


@allow(Role.OPERATOR)
@require_safe
def usage_by_day(request: HttpRequest) -> HttpResponse:
    return render_list(request, USAGE, Usage.objects.all(), "llm/usage.html")


@allow(Role.OPERATOR)
@sensitive_post_parameters("api_key")
def add(request: HttpRequest) -> HttpResponse:
    preset = next((each for each in presets() if each.key == request.GET.get("preset")), None)
    form = EndpointForm(posted(request), initial=asdict(preset) if preset else None)
    if form.is_valid():
        return saved(request, actions.add_endpoint(member_of(request), form.definition))
    return render(request, "llm/edit.html", {"form": form, "presets": presets(), "preset": preset})


@allow(Role.OPERATOR)
@sensitive_post_parameters("api_key")
def edit(request: HttpRequest, endpoint_id: UUID) -> HttpResponse:
    endpoint = get_object_or_404(Endpoint, id=endpoint_id)
    form = EndpointForm(posted(request), initial=EndpointForm.initial_of(endpoint))
    if endpoint.sealed_key:
        form.fields["api_key"].help_text = _("A key is saved. Leave this blank to keep it.")
    if form.is_valid():
        with errors_on(form):
            return saved(request, actions.change_endpoint(member_of(request), endpoint, form.definition))
    context = {
        "form": form,
        "endpoint": endpoint,
        "purposes": uses.in_words(uses.purposes_of(configured(endpoint.organisation_id).settings.models, endpoint)),
        "tests_at_once": request.session.pop(TO_TEST, None) == str(endpoint.id),
    }
    return render(request, "llm/edit.html", context)


def saved(request: HttpRequest, endpoint: Endpoint) -> HttpResponse:
    if "test" in request.POST:
        request.session[TO_TEST] = str(endpoint.id)
    messages.success(request, _("Saved."))
    return redirect(endpoint)


@allow(Role.OPERATOR)
@require_POST
def test(request: HttpRequest, endpoint_id: UUID) -> HttpResponse:
    return render(request, "llm/probe.html", {"probe": probe(get_object_or_404(Endpoint, id=endpoint_id))})


@allow(Role.OPERATOR)
@require_POST
def make_default(request: HttpRequest, endpoint_id: UUID) -> HttpResponse:
    endpoint = actions.make_default(member_of(request), get_object_or_404(Endpoint, id=endpoint_id))
    announce_default(request, endpoint)
    return redirect(endpoint)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, endpoint_id: UUID) -> HttpResponse:
    heir = actions.delete_endpoint(member_of(request), get_object_or_404(Endpoint, id=endpoint_id))
    messages.success(request, _("The model was deleted."))
    if heir:
        announce_default(request, heir)
    return redirect("llm:list")


def announce_default(request: HttpRequest, endpoint: Endpoint) -> None:
    messages.success(request, _("%(name)s is now the default model.") % {"name": endpoint.name})
