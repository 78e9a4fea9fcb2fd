"""From a bad answer's trace to its fix."""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.accounts.access import allow
from apps.accounts.models import Role
from apps.knowledge.candidates import Retrieval, Retrieved
from apps.knowledge.models import Scenario
from apps.knowledge.retrieval import MAX_QUERY, retrieve, sources_of
from apps.knowledge.tools import CANDIDATES_KEPT, SEARCH_TOOL
from apps.knowledge.views.ranking import Ranked, ranked
from apps.traces.models import Step, Trace


@dataclass(frozen=True)
class Search:
    query: str
    # None if the turn made no search, or the search did not finish.
    then: Retrieved | None
    now: Retrieved
    error: str = ""

    @property
    def candidates(self) -> list[Ranked]:
        return ranked(self.then) if self.then else []

    @property
    def cited_now(self) -> list[Ranked]:
        return [each for each in ranked(self.now) if each.hit.verdict == "cited"]


@allow(Role.OPERATOR)
def trace(request: HttpRequest, trace_id: UUID) -> HttpResponse:
    found = get_object_or_404(Trace.objects.select_related("member"), id=trace_id)
    steps = list(found.steps.filter(kind=Step.Kind.TOOL, name=SEARCH_TOOL))
    searches = [again(found, step) for step in steps or [Step()]]
    return render(request, "knowledge/trace.html", {"trace": found, "searches": searches, "searched": bool(steps)})


def again(trace: Trace, step: Step) -> Search:
    """As the member who asked, so that a source for staff only stays out of an advertiser's answer."""
    arguments = step.input or {}
    query, scenario_id = str(arguments.get("query") or trace.input)[:MAX_QUERY], arguments.get("scenario_id")
    named = Scenario.objects.filter(id=scenario_id).first() if step.output and scenario_id else None
    scenario = named or Scenario.objects.filter(is_default=True).first()
    settings = Retrieval.model_validate(scenario.retrieval if scenario else {})
    now = retrieve(trace.member, query, sources_of(scenario, trace.member), settings, CANDIDATES_KEPT)
    return Search(query, Retrieved.model_validate(step.output) if step.output else None, now, step.error)
