from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.errors import Problem
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.core.punctuation import commas
from apps.jobs.models import Job
from apps.tools.agents import CONTROLLER
from apps.tools.context import context_of
from apps.tools.models import RecallReport, Registration, State
from apps.tools.recall import actions, tasks
from apps.tools.recall.finding import Recalled, recall
from apps.tools.recall.findings import Findings
from apps.tools.recall.forms import ReportForm, TeachingForm, TrialForm
from apps.tools.registry import find, registrations
from apps.tools.samples.actions import put_sample
from apps.tools.slots import fill

SHOWN = 10

REPORTS = Listing(
    title=_("Recall reports"),
    columns=[
        Column(_("Time"), "created_at", sort="created_at", link=RecallReport.get_absolute_url),
        Column(_("Tags"), lambda report: commas(report.tags), minor=True),
        Column(_("Samples"), "samples", sort="samples", numeric=True, minor=True),
        Column(_("Came first"), lambda report: f"{report.first:.1%}", sort="first", numeric=True),
        Column(_("In the first five"), lambda report: f"{report.first_five:.1%}", numeric=True, minor=True),
        Column(_("Matched"), lambda report: f"{report.matched:.1%}", sort="matched", numeric=True),
    ],
    empty=_("Give tools some evaluation samples, and then make a report to see how often recall finds the right one."),
    bulk=[
        Bulk(
            "delete",
            _("Delete"),
            lambda request, report: actions.delete_report(member_of(request), report),
            confirm=_("Delete these reports?"),
        )
    ],
)


@dataclass(frozen=True)
class InChat:
    recalled: Recalled
    # Of a clear match.
    writes: bool = False
    complete: bool = False


def in_chat(member: Member, query: str) -> InChat:
    context = context_of(member)
    recalled = recall(member, query, [CONTROLLER], settings=context.settings.tools)
    if not (recalled.match and recalled.clear):
        return InChat(recalled)
    tool = find(recalled.match, context.settings.tools.pinned.get(recalled.match))
    return InChat(recalled, tool.writes, fill(tool.parameters, query, context.today).complete)


def published(request: HttpRequest) -> list[Registration]:
    rows = registrations(member_of(request).organisation_id).filter(state=State.PUBLISHED)
    return list(rows.only("name", "tags").order_by("name"))


@allow(Role.OPERATOR)
def try_recall(request: HttpRequest) -> HttpResponse:
    tools = published(request)
    form = TrialForm(request.GET, tools)
    context: dict[str, object] = {"form": form, "tools": tools}
    if form.is_valid() and (query := form.cleaned_data["query"]):
        if request.method == "POST":
            return teach(request, query)
        member, tag = form.cleaned_data["member"], form.cleaned_data["tag"]
        asker = member or member_of(request)
        found = recall(asker, query, [tag], SHOWN, granted_only=bool(member))
        context |= {"found": found, "standings": found.ranking.standings[:SHOWN], "chat": in_chat(asker, query)}
    return render(request, "tools/recall/try.html", context)


def teach(request: HttpRequest, query: str) -> HttpResponse:
    form = TeachingForm(request.POST)
    if not form.is_valid():
        raise Problem(_("Choose a tool and a kind of sample."))
    tool = get_object_or_404(Registration, id=form.cleaned_data["tool"])
    put_sample(member_of(request), tool, form.cleaned_data["kind"], query)
    messages.success(request, _("%(tool)s has the sample now.") % {"tool": tool.name})
    return redirect(request.get_full_path())


@allow(Role.OPERATOR)
def reports(request: HttpRequest) -> HttpResponse:
    form = ReportForm(request.POST if "start" in request.POST else None, published(request))
    if form.is_valid():
        actions.start_report(member_of(request), [form.cleaned_data["tag"]])
        return redirect("recall:reports")
    job = Job.objects.filter(kind=tasks.recall_report.kind, finished_at=None).order_by("created_at").last()
    rows = RecallReport.objects.defer("findings", "outcomes")
    return render_list(request, REPORTS, rows, "tools/recall/reports.html", {"form": form, "job": job})


@allow(Role.OPERATOR)
@require_safe
def progress(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """Once the job is over, this leads to its report, or else to why there is none."""
    job = get_object_or_404(Job, id=job_id, kind=tasks.recall_report.kind)
    if not job.finished:
        return render(request, "tools/recall/progress.html", {"job": job})
    made = RecallReport(id=job.result["report_id"]) if job.result else job
    return HttpResponseClientRedirect(made.get_absolute_url())


@allow(Role.OPERATOR)
@require_safe
def report(request: HttpRequest, report_id: UUID) -> HttpResponse:
    found = get_object_or_404(RecallReport.objects.defer("outcomes"), id=report_id)
    findings = Findings.model_validate(found.findings)
    ids = dict(Registration.objects.values_list("name", "id"))
    by_tool = [(each, ids.get(each.tool)) for each in findings.by_tool]
    return render(request, "tools/recall/report.html", {"report": found, "findings": findings, "by_tool": by_tool})
