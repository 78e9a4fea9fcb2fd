"""The jobs that a page shows above its content."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.core.refusals import came_from
from apps.jobs.models import UNFINISHED, Job
from apps.knowledge.models import Document, Scenario, Source


def work_on(thing: Source | Scenario, subject: str = "") -> dict[str, object]:
    """Call it before reading what the jobs write, so that a page which has stopped polling shows their last writes."""
    jobs = Job.objects.filter(link=thing.get_absolute_url(), created_at__gte=thing.created_at).defer("log")
    jobs = jobs.filter(subject=subject) if subject else jobs
    # Running ones first. There is one for each uploaded file.
    unfinished = list(jobs.filter(state__in=UNFINISHED).order_by("-state", "created_at"))
    return {"unfinished": unfinished, "live": bool(unfinished), "latest": None if unfinished else jobs.first()}


def back(request: HttpRequest, otherwise: Source | Scenario | Document) -> HttpResponse:
    return redirect(came_from(request) or otherwise)
