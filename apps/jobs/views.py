from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_filters import ChoiceFilter, FilterSet

from apps.accounts.access import EVERYONE, allow, member_of
from apps.core.lists import Bulk, Column, Listing, Worded, render_list
from apps.core.refusals import came_from
from apps.jobs import actions
from apps.jobs.models import Job, State
from apps.jobs.registry import HANDLERS


def kinds() -> list[tuple[str, str]]:
    return [(kind, str(handler.label)) for kind, handler in HANDLERS.items()]


class JobFilter(FilterSet):  # type: ignore[misc]
    state = ChoiceFilter(label=_("State"), choices=State.choices)
    kind = ChoiceFilter(label=_("Kind"), choices=kinds)


JOBS = Listing(
    title=_("Jobs"),
    columns=[
        Column(_("Job"), str, sort="subject", link=Job.get_absolute_url),
        Column(_("State"), sort="state", template="jobs/state_cell.html"),
        Column(_("Started by"), "started_by", minor=True),
        Column(_("Created"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("Long work, such as importing a report, shows here with its progress."),
    search=["subject", "error", Worded("kind", kinds)],
    filters=JobFilter,
    bulk=[
        Bulk("retry", _("Try again"), lambda request, job: actions.retry(member_of(request), job)),
        Bulk("cancel", _("Cancel"), lambda request, job: actions.cancel(member_of(request), job)),
    ],
    live=lambda job: not job.finished,
)


def find(request: HttpRequest, job_id: UUID) -> Job:
    return get_object_or_404(Job.visible_to(member_of(request)), id=job_id)


@allow(*EVERYONE)
def jobs(request: HttpRequest) -> HttpResponse:
    rows = Job.visible_to(member_of(request)).select_related("started_by").defer("log", "result")
    return render_list(request, JOBS, rows, "jobs/list.html")


@allow(*EVERYONE)
def detail(request: HttpRequest, job_id: UUID) -> HttpResponse:
    return render(request, "jobs/detail.html", {"job": find(request, job_id)})


@allow(*EVERYONE)
@require_POST
def retry(request: HttpRequest, job_id: UUID) -> HttpResponse:
    job = find(request, job_id)
    actions.retry(member_of(request), job)
    return redirect(came_from(request) or job)


@allow(*EVERYONE)
@require_POST
def cancel(request: HttpRequest, job_id: UUID) -> HttpResponse:
    job = find(request, job_id)
    actions.cancel(member_of(request), job)
    return redirect(came_from(request) or job)
