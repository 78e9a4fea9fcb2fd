from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.knowledge.forms.retrieval import QueryForm, RetrievalForm, values_of
from apps.knowledge.models import Source
from apps.knowledge.retrieval import retrieve
from apps.knowledge.tools import CANDIDATES_KEPT
from apps.knowledge.views.ranking import ranked
from apps.traces.views import with_id


@allow(Role.OPERATOR)
def search(request: HttpRequest) -> HttpResponse:
    """Everything is in the address, so that a search can be passed on, and is run again after a fix."""
    context: dict[str, object] = {"has_sources": Source.objects.exists()}
    if trace_id := request.GET.get("trace"):
        if trace := with_id(trace_id):
            return redirect("knowledge:trace", trace.id)
        context["trace_error"] = _("No trace has this ID. Copy it from the trace's page, which each answer links to.")
    form = QueryForm(request.GET)
    valid, asked = form.is_valid(), form.cleaned_data
    scenario = asked.get("scenario") or form.scenarios.filter(is_default=True).first()
    settings = RetrievalForm(request.GET if asked["trial"] else values_of(scenario), scenario)
    if valid and asked["query"] and settings.is_valid():
        member = member_of(request)
        if asked["as_advertiser"]:
            member = Member(organisation=member.organisation, role=Role.ADVERTISER)
        sources = list(settings.cleaned_data["sources"] & Source.visible_to(member))
        found = retrieve(member, asked["query"], sources, settings.retrieval, CANDIDATES_KEPT)
        context |= {"found": found, "candidates": ranked(found), "query": asked["query"], "searched": len(sources)}
    return render(request, "knowledge/search.html", context | {"form": form, "settings": settings})
