from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.access import allow, member_of
from apps.accounts.models import Role
from apps.core.errors import Problem
from apps.core.forms import errors_on, posted
from apps.core.lists import Listing, render_list
from apps.jobs.models import UNFINISHED, Job
from apps.llm.chores import model_for_chores
from apps.tools.api.lookup import named
from apps.tools.models import Registration, Sample
from apps.tools.registry import registrations
from apps.tools.samples import actions, files, listings, tracing
from apps.tools.samples.augmenting import augment
from apps.tools.samples.forms import AddForm, AugmentForm, ImportForm, SampleForm, kind_field
from apps.tools.samples.models import MAX_TEXT
from apps.tools.samples.sheets.importing import import_sheet
from apps.tools.samples.tasks import page_of, start_composing

TWINS_NAMED = 5


@allow(Role.OPERATOR)
def everything(request: HttpRequest) -> HttpResponse:
    rows = Sample.objects.select_related("tool")
    return list_page(request, listings.ALL, rows, "tools/samples/list.html")


@allow(Role.OPERATOR)
def of_tool(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    tool = get_object_or_404(Registration, id=tool_id)
    form = AddForm(request.POST if "texts" in request.POST else None)
    if form.is_valid():
        with errors_on(form):
            wanted = actions.drafts(tool, form.cleaned_data["kind"], form.cleaned_data["texts"].splitlines())
            announce(request, actions.store(member_of(request), wanted, move=len(wanted) == 1))
            return redirect("samples:of_tool", tool.id)
    jobs = Job.objects.filter(link=page_of(tool)).defer("log")
    context = {
        "tool": tool,
        "form": form,
        "augment_form": AugmentForm(),
        "writer": model_for_chores(tool.organisation_id),
        "job": jobs.filter(state__in=UNFINISHED).last() or jobs.first(),
    }
    return list_page(request, listings.OF_TOOL, tool.samples.all(), "tools/samples/of_tool.html", **context)


def list_page(
    request: HttpRequest, listing: Listing, rows: QuerySet[Sample], template: str, **context: object
) -> HttpResponse:
    # Recall indexes on commit, so one transaction has it do that once for a bulk action, and not for each row.
    with transaction.atomic():
        return render_list(request, listing, rows, template, {"counts": counts_of(rows), **context})


def counts_of(samples: QuerySet[Sample]) -> dict[str, int]:
    by_kind = {kind.value: Count("id", filter=Q(kind=kind, approved=True)) for kind in Sample.Kind}
    return samples.aggregate(**by_kind, waiting=Count("id", filter=Q(approved=False)))


def announce(request: HttpRequest, stored: actions.Stored) -> None:
    if count := len(stored.added):
        messages.success(
            request, ngettext("%(count)d sample added.", "%(count)d samples added.", count) % {"count": count}
        )
    for sample in stored.moved:
        facts = {"text": sample, "kind": sample.get_kind_display()}
        messages.success(request, _("“%(text)s” was there under another kind, and has been moved: %(kind)s.") % facts)
    if stored.present:
        messages.info(request, _("Already there: %(count)d.") % {"count": len(stored.present)})
    if stored.other_kind:
        facts = {
            "count": len(stored.other_kind),
            "texts": " ".join(f"“{each}”" for each in stored.other_kind[:TWINS_NAMED]),
        }
        messages.warning(request, _("Left under another kind: %(count)d. Add one alone to move it. %(texts)s") % facts)


@allow(Role.OPERATOR)
def edit(request: HttpRequest, sample_id: UUID) -> HttpResponse:
    sample = get_object_or_404(Sample.objects.select_related("tool"), id=sample_id)
    form = SampleForm(posted(request), initial={"text": sample.text, "kind": sample.kind})
    if form.is_valid():
        with errors_on(form):
            actions.change_sample(member_of(request), sample, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("samples:of_tool", sample.tool_id)
    return render(request, "tools/samples/edit.html", {"form": form, "sample": sample})


@allow(Role.OPERATOR)
@require_POST
def generate(request: HttpRequest, tool_id: UUID) -> HttpResponse:
    tool = get_object_or_404(Registration, id=tool_id)
    count = AugmentForm().fields["count"].clean(request.POST.get("count"))
    if request.POST.get("method") == "model":
        start_composing(member_of(request), tool, count)
    elif made := augment(member_of(request), tool, count):
        messages.success(request, _("Generated: %(count)d. Read them before you approve them.") % {"count": len(made)})
    else:
        raise Problem(_("Nothing new could be made. Add samples with other wording, dates, amounts or ids."))
    return redirect(f"{page_of(tool)}?state=waiting")


def chosen_tool(request: HttpRequest) -> Registration | None:
    """What serves both one tool and all of them takes the tool in the query string."""
    return get_object_or_404(Registration, id=request.GET["tool"]) if request.GET.get("tool") else None


@allow(Role.OPERATOR)
@require_POST
def decide_all(request: HttpRequest, approve: bool) -> HttpResponse:
    tool = chosen_tool(request)
    action, label = (actions.approve_samples, _("Approve")) if approve else (actions.reject_samples, _("Reject"))
    count = action(member_of(request), tool.samples.all() if tool else Sample.objects.all())
    messages.success(request, _("%(action)s: %(count)d done.") % {"action": label, "count": count})
    return redirect("samples:of_tool", tool.id) if tool else redirect("samples:list")


@allow(Role.OPERATOR)
def upload(request: HttpRequest) -> HttpResponse:
    tool, form, imported = chosen_tool(request), ImportForm(posted(request), request.FILES or None), None
    if form.is_valid():
        with errors_on(form):
            file = form.cleaned_data["file"]
            imported = import_sheet(member_of(request), file.name, file, tool, form.cleaned_data["kind"])
    return render(request, "tools/samples/import.html", {"tool": tool, "form": form, "imported": imported})


@allow(Role.OPERATOR)
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return files.download(member_of(request), chosen_tool(request), request.GET.get("format", "xlsx"))


@allow(Role.OPERATOR)
def from_trace(request: HttpRequest, trace_id: UUID) -> HttpResponse:
    """The panel that the trace's page loads."""
    trace = get_object_or_404(tracing.turns(), id=trace_id)
    if request.method == "POST":
        kind = kind_field().clean(request.POST.get("kind"))
        if not request.POST.get("tool"):
            raise Problem(_("Choose a tool first."))
        actions.put_sample(member_of(request), named(request, request.POST["tool"]), kind, trace.input, trace)
    offers = tracing.offers_for(trace)
    others = registrations(trace.organisation_id).exclude(name__in=[offer.tool for offer in offers])
    context = {
        "trace": trace,
        "offers": offers,
        "others": others.order_by("name").values_list("name", flat=True),
        "kinds": Sample.Kind.choices,
        "is_too_long": len(trace.input) > MAX_TEXT,
    }
    return render(request, "tools/samples/from_trace.html", context)
