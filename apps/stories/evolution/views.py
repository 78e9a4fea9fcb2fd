from uuid import UUID

import django_filters
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.lists import Column, Listing, render_list
from apps.jobs.models import Job
from apps.stories.console.flow import flow_of
from apps.stories.evolution import actions, tasks
from apps.stories.evolution.cases import recent_traces
from apps.stories.evolution.models import Candidate
from apps.stories.evolution.original import original_of


class CandidateFilter(django_filters.FilterSet):  # type: ignore[misc]
    state = django_filters.ChoiceFilter(label=gettext_lazy("State"), choices=Candidate.State.choices)


class ChoicesForm(forms.Form):
    nightly = forms.BooleanField(label=gettext_lazy("Learn every night"), required=False)
    needs_approval = forms.BooleanField(
        label=gettext_lazy("Have an operator approve every learnt story"), required=False
    )


CANDIDATES = Listing(
    title=gettext_lazy("Candidate stories"),
    columns=[
        Column(gettext_lazy("Question"), "title", sort="title", link=Candidate.get_absolute_url),
        Column(gettext_lazy("State"), template="stories/evolution/state.html", sort="state"),
        Column(gettext_lazy("Cases that agree"), "agreement", sort="cases", numeric=True),
        Column(gettext_lazy("Reason"), "reason", minor=True),
        Column(gettext_lazy("Updated"), "updated_at", sort="updated_at", minor=True),
    ],
    empty=gettext_lazy("Rate the model's good answers up. Five to the same question can become a story."),
    search=["title", "name"],
    filters=CandidateFilter,
)


@allow(Role.OPERATOR)
@require_safe
def candidates(request: HttpRequest) -> HttpResponse:
    settings = actions.settings_of(member_of(request).organisation_id)
    context = {
        "form": ChoicesForm(initial={"nightly": settings.nightly, "needs_approval": settings.needs_approval}),
        "job": Job.objects.filter(kind=tasks.evolve.kind, finished_at=None).order_by("created_at").last(),
        "confirmed": recent_traces().count(),
    }
    rows = Candidate.objects.defer("content", "replays").order_by("-updated_at")
    return render_list(request, CANDIDATES, rows, "stories/evolution/candidates.html", context)


@allow(Role.OPERATOR)
@require_POST
def evolve(request: HttpRequest) -> HttpResponse:
    tasks.start(member_of(request))
    return redirect("evolution:candidates")


@allow(Role.OPERATOR)
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if (form := ChoicesForm(request.POST)).is_valid():
        actions.choose(member_of(request), **form.cleaned_data)
        messages.success(request, _("Saved."))
    return redirect("evolution:candidates")


@allow(Role.OPERATOR)
@require_safe
def progress(request: HttpRequest, job_id: UUID) -> HttpResponse:
    job = get_object_or_404(Job, id=job_id, kind=tasks.evolve.kind)
    if not job.finished:
        return render(request, "stories/evolution/progress.html", {"job": job})
    if not job.result:
        return HttpResponseClientRedirect(job.get_absolute_url())
    counts = {name: len(each) for name, each in job.result.items()}
    messages.success(
        request, _("Admitted: %(admitted)d. Of those, awaiting approval: %(waiting)d. Rejected: %(rejected)d.") % counts
    )
    return HttpResponseClientRedirect(reverse("evolution:candidates"))


@allow(Role.OPERATOR)
@require_safe
def candidate(request: HttpRequest, candidate_id: UUID) -> HttpResponse:
    found = get_object_or_404(Candidate.objects.select_related("example", "story"), id=candidate_id)
    context = {
        "candidate": found,
        "original": original_of(found),
        "flow": flow_of(found.content) if found.content else [],
        "replays": sorted(found.replayed, key=lambda each: not each.difference),
    }
    return render(request, "stories/evolution/candidate.html", context)


@allow(Role.OPERATOR)
@require_POST
def approve(request: HttpRequest, candidate_id: UUID) -> HttpResponse:
    story = actions.admit(member_of(request), get_object_or_404(Candidate, id=candidate_id))
    messages.success(request, _("%(name)s is live.") % {"name": story.name})
    return redirect(story)


@allow(Role.OPERATOR)
@require_POST
def decline(request: HttpRequest, candidate_id: UUID) -> HttpResponse:
    actions.decline(member_of(request), found := get_object_or_404(Candidate, id=candidate_id))
    return redirect(found)
