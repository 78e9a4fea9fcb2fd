from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Problem
from apps.core.forms import posted
from apps.core.lists import Column, Listing, in_order, render_list, search
from apps.core.sheets import download
from apps.evaluation.cases import actions, chromium, screenshots
from apps.evaluation.cases.filters import CaseFilter
from apps.evaluation.cases.models import Case, CaseSettings, FrozenPicture, Group, Screenshot
from apps.evaluation.cases.reading import STAFF, searched, sheet_for, trace_for, words_for
from apps.traces.models import Trace
from apps.traces.values import duration
from apps.traces.waterfall import waterfall

EMPTY = _("Turns come back here when they are rated down, not answered, failed, slow, asked again or sampled.")
CASES = Listing(
    title=_("Cases"),
    columns=[
        Column(_("Came back as"), template="evaluation/cases/reasons.html"),
        Column(_("Route"), "get_route_display", minor=True),
        Column(_("Alike"), "group.count", link=lambda case: case.group.get_absolute_url(), numeric=True),
        Column(_("Time"), "created_at", sort="created_at", minor=True),
    ],
    empty=EMPTY,
    filters=CaseFilter,
)
GROUPS = Listing(
    title=_("Cases"),
    columns=[
        Column(_("Question"), lambda group: Truncator(group.question).chars(90), link=Group.get_absolute_url),
        Column(_("Cases"), "count", sort="count", numeric=True),
        Column(_("First seen"), "created_at", sort="created_at", minor=True),
        Column(_("Last seen"), "last_at", sort="last_at", minor=True),
    ],
    empty=EMPTY,
    search=["question"],
    order="-count",
)
SettingsForm = modelform_factory(CaseSettings, fields=["slow_seconds", "sample_percent"])


@allow(*STAFF)
def cases(request: HttpRequest) -> HttpResponse:
    viewer, group = member_of(request), None
    question = Column(
        _("Question"), lambda case: Truncator(words_for(viewer, case)[0]).chars(90), link=Case.get_absolute_url
    )
    listing = replace(CASES, columns=[question, *CASES.columns], search=searched(viewer))
    if viewer.is_operator:
        listing = replace(listing, downloads=[(_("Add to a dataset"), "datasets:cases")])
    with suppress(ValueError):
        group = Group.objects.filter(id=UUID(request.GET.get("group", ""))).first()
    rows = Case.objects.prefetch_related("group")
    return render_list(request, listing, rows, "evaluation/cases/list.html", {"group": group})


@allow(*STAFF)
def groups(request: HttpRequest) -> HttpResponse:
    rows = Group.objects.filter(count__gt=0)
    return render_list(request, GROUPS, rows, "evaluation/cases/list.html", {"is_grouped": True})


@allow(*STAFF)
def export(request: HttpRequest) -> HttpResponse:
    viewer, filters = member_of(request), CaseFilter(request.GET, Case.objects.all())
    if filters.errors:
        raise Problem(" ".join(error for errors in filters.errors.values() for error in errors))
    found = in_order(search(filters.qs, searched(viewer), request.GET.get("q", "")), "-created_at")
    return download(sheet_for(viewer, found), str(_("Cases")), request.GET.get("format", "xlsx"))


@allow(*STAFF)
def detail(request: HttpRequest, case_id: UUID) -> HttpResponse:
    viewer = member_of(request)
    case = get_object_or_404(Case.objects.select_related("trace", "group", "asker", "account"), id=case_id)
    context = {
        "case": case,
        "turns": case.shown_to(viewer),
        "duration": duration(case.trace.duration_ms),
        "alike": case.group.cases.exclude(id=case.id).order_by("-created_at")[:5],
    }
    return render(request, "evaluation/cases/detail.html", context)


@allow(*STAFF)
def trace(request: HttpRequest, case_id: UUID) -> HttpResponse:
    case = get_object_or_404(Case, id=case_id)
    shown, steps = trace_for(member_of(request), case)
    context = {"case": case, "trace": shown, "bars": waterfall(shown, steps), "duration": duration(shown.duration_ms)}
    return render(request, "evaluation/cases/trace.html", context)


@allow(*STAFF)
def screenshot_panel(request: HttpRequest, case_id: UUID) -> HttpResponse:
    case = get_object_or_404(Case, id=case_id)
    progress = screenshots.ask(case, again=request.method == "POST")
    error = Screenshot.objects.filter(case=case).values_list("error", flat=True).first()
    return render(request, "evaluation/cases/screenshot.html", {"case": case, "progress": progress, "error": error})


@allow(*STAFF)
def screenshot(request: HttpRequest, case_id: UUID) -> HttpResponse:
    shot = get_object_or_404(Screenshot, case=case_id, content__isnull=False)
    return HttpResponse(shot.content, content_type="image/png")


@allow(Role.OPERATOR)
def picture(request: HttpRequest, picture_id: UUID) -> HttpResponse:
    found = get_object_or_404(FrozenPicture, id=picture_id)
    return HttpResponse(found.content, content_type=found.media_type)


@allow(Role.OPERATOR)
@require_POST
def add(request: HttpRequest, trace_id: UUID) -> HttpResponse:
    return redirect(actions.add(member_of(request), get_object_or_404(Trace, id=trace_id)))


@allow(Role.OPERATOR)
def settings(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    form = SettingsForm(posted(request), instance=actions.settings_of(member.organisation_id))
    if form.is_valid():
        actions.choose(member, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("cases:settings")
    return render(request, "evaluation/cases/settings.html", {"form": form, "has_chromium": bool(chromium.program())})
