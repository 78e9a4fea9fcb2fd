from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, given_names, render_list
from apps.core.punctuation import commas
from apps.knowledge.actions import scenarios as actions
from apps.knowledge.api.scenarios import find_scenario
from apps.knowledge.candidates import Retrieval
from apps.knowledge.forms.retrieval import ScenarioForm
from apps.knowledge.models import DEFAULT_SCENARIO, Scenario
from apps.knowledge.views.work import work_on

SCENARIOS = Listing(
    title=_("Knowledge"),
    columns=[
        Column(_("Scenario"), sort="name", template="knowledge/cells/scenario.html"),
        Column(_("Sources"), lambda row: commas(sorted(map(str, row.sources.all())))),
        Column(_("Threshold"), lambda row: Retrieval(**row.retrieval).threshold, numeric=True, minor=True),
        Column(_("Citations"), lambda row: Retrieval(**row.retrieval).citations, numeric=True, minor=True),
    ],
    empty=_(
        "A scenario is a set of sources and how they are searched. Your first source makes the one that chat uses."
    ),
    search=["name", given_names("name", DEFAULT_SCENARIO)],
    order="created_at",
    bulk=[
        Bulk("sync", _("Sync"), lambda request, row: actions.run_scenario(member_of(request), row, True)),
        Bulk("rebuild", _("Rebuild"), lambda request, row: actions.run_scenario(member_of(request), row, False)),
    ],
)


@allow(Role.OPERATOR)
def scenarios(request: HttpRequest) -> HttpResponse:
    return render_list(request, SCENARIOS, Scenario.objects.prefetch_related("sources"), "knowledge/scenarios.html")


@allow(Role.OPERATOR)
def edit(request: HttpRequest, scenario_id: UUID | None = None) -> HttpResponse:
    scenario = find_scenario(scenario_id) if scenario_id else None
    form = ScenarioForm(posted(request), scenario)
    if form.is_valid():
        with errors_on(form):
            name, sources = form.cleaned_data["name"], list(form.cleaned_data["sources"])
            saved = actions.save_scenario(member_of(request), scenario, name, sources, form.retrieval)
            messages.success(request, _("Saved."))
            return redirect(saved)
    context = {"form": form, "scenario": scenario, **(work_on(scenario) if scenario else {})}
    return render(request, "knowledge/scenario.html", context)


@allow(Role.OPERATOR)
@require_POST
def make_default(request: HttpRequest, scenario_id: UUID) -> HttpResponse:
    scenario = find_scenario(scenario_id)
    actions.make_default(member_of(request), scenario)
    messages.success(request, _("Chat now searches this scenario."))
    return redirect(scenario)


@allow(Role.OPERATOR)
@require_POST
def run(request: HttpRequest, scenario_id: UUID, fetch: bool) -> HttpResponse:
    scenario = find_scenario(scenario_id)
    actions.run_scenario(member_of(request), scenario, fetch)
    return redirect(scenario)


@allow(Role.OPERATOR)
@require_POST
def delete(request: HttpRequest, scenario_id: UUID) -> HttpResponse:
    scenario = find_scenario(scenario_id)
    actions.delete_scenario(member_of(request), scenario)
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": scenario})
    return redirect("knowledge:scenarios")
