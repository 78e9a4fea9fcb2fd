"""Labels given, cases that wait, conflicts and approvals."""

from dataclasses import replace
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_filters import ChoiceFilter, FilterSet, ModelChoiceFilter

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.forms import errors_on, posted
from apps.core.lists import Bulk, Column, Listing, render_list
from apps.core.punctuation import colon
from apps.evaluation.cases.models import Case
from apps.evaluation.labels import claims, contributing, queues
from apps.evaluation.labels.console import decisions
from apps.evaluation.labels.forms import ApprovalForm
from apps.evaluation.labels.models import INDEPENDENT, Category, Contribution, Label, Queue, Verdict
from apps.evaluation.labels.visibility import visible_to

PAGE = "evaluation/labels/list.html"


class LabelFilter(FilterSet):  # type: ignore[misc]
    verdict = ChoiceFilter(label=_("Verdict"), choices=Verdict.choices)
    category = ChoiceFilter(label=_("Category"), choices=Category.choices)


class EveryonesFilter(LabelFilter):
    by = ModelChoiceFilter(label=_("Annotator"), queryset=lambda request: queues.staff(), method="given_by")
    kind = ChoiceFilter(label=_("Given by"), choices=[("people", _("People")), ("models", _("Models"))], method="of")

    def given_by(self, labels: QuerySet[Label], name: str, member: Member) -> QuerySet[Label]:
        return labels.filter(by=member, model="")

    def of(self, labels: QuerySet[Label], name: str, kind: str) -> QuerySet[Label]:
        return labels.filter(Q(model="") if kind == "people" else ~Q(model=""))


class QueueFilter(FilterSet):  # type: ignore[misc]
    queue = ModelChoiceFilter(
        label=_("Queue"), queryset=lambda request: Queue.objects.order_by("name"), method="within"
    )

    def within(self, cases: QuerySet[Case], name: str, queue: Queue) -> QuerySet[Case]:
        return cases.filter(queues.passing(queue))


class ApprovalFilter(FilterSet):  # type: ignore[misc]
    state = ChoiceFilter(label=_("State"), choices=Contribution.State.choices)
    kind = ChoiceFilter(label=_("Kind"), choices=[(each.value, each.label) for each in contributing.NEED_APPROVAL])


QUESTION = Column(_("Question"), str, link=lambda case: reverse("labels:case", args=[case.id]))
RETURNED = Column(_("Returned"), "created_at", sort="created_at", minor=True)
LABELS = Listing(
    title=_("Labelling"),
    columns=[
        Column(_("Question"), "case", link=Label.get_absolute_url),
        Column(_("Verdict"), sort="verdict", template="evaluation/labels/verdict.html"),
        Column(_("Given by"), template="evaluation/labels/author.html", minor=True),
        Column(_("Added"), "created_at", sort="created_at", minor=True),
    ],
    empty=_("Labels given on the workbench are listed here."),
    search=["case__masked_question", "note"],
    filters=LabelFilter,
)
WAITING = Listing(
    title=_("Labelling"),
    columns=[
        replace(QUESTION, link=Case.get_absolute_url),
        Column(_("Returned because"), lambda case: " · ".join(case.reason_labels), minor=True),
        Column(_("Held by"), template="evaluation/labels/holders.html"),
        RETURNED,
    ],
    empty=_("No case waits for a label."),
    search=["masked_question"],
    filters=QueueFilter,
    order="created_at",
)
CONFLICTS = Listing(
    title=_("Labelling"),
    columns=[QUESTION, Column(_("Labels"), template="evaluation/labels/sides.html"), RETURNED],
    empty=_("When two annotators disagree on a case, it waits here for an operator."),
    search=["masked_question"],
    filters=QueueFilter,
    order="created_at",
)
APPROVALS = Listing(
    title=_("Labelling"),
    columns=[
        Column(_("Question"), str, link=Contribution.get_absolute_url),
        Column(_("Kind"), "get_kind_display", sort="kind"),
        Column(_("Answer or tool"), lambda made: made.tool or made.answer[:200], minor=True),
        Column(_("Given by"), "by", minor=True),
        Column(_("State"), sort="state", template="evaluation/labels/state.html"),
    ],
    empty=_("Tool samples and knowledge items that are made from labels wait here for approval."),
    search=["question", "answer", "tool"],
    filters=ApprovalFilter,
    order="-state",
    bulk=[
        Bulk("approve", _("Approve"), lambda request, made: contributing.approve(member_of(request), made)),
        Bulk("decline", _("Decline"), lambda request, made: contributing.decline(member_of(request), made)),
    ],
)


def tabs(tab: str, member: Member) -> dict[str, object]:
    return {"tab": tab, **(decisions() if member.is_operator else {})}


@allow(*queues.STAFF)
def labels(request: HttpRequest) -> HttpResponse:
    member = member_of(request)
    rows, listing = visible_to(member).select_related("case"), replace(LABELS, filters=EveryonesFilter)
    if not member.is_operator:
        rows, listing = rows.filter(by=member, model=""), LABELS
    return render_list(request, listing, rows, PAGE, tabs("labels", member))


def assign(to: Member | None, request: HttpRequest, case: Case) -> None:
    claims.assign_case(member_of(request), case, to)


@allow(Role.OPERATOR)
def waiting(request: HttpRequest) -> HttpResponse:
    people = queues.staff().filter(Q(role=Role.ANNOTATOR) | Q(id=member_of(request).id))
    bulk = [Bulk(str(each.id), _("Assign to %(name)s") % {"name": each}, partial(assign, each)) for each in people]
    listing = replace(WAITING, bulk=[*bulk, Bulk("release", _("Unassign"), partial(assign, None))])
    rows = queues.waiting().prefetch_related(Prefetch("claims", queues.live_claims().select_related("member"), "held"))
    return render_list(request, listing, rows, PAGE, tabs("waiting", member_of(request)))


@allow(Role.OPERATOR)
def conflicts(request: HttpRequest) -> HttpResponse:
    sides = Prefetch("labels", Label.objects.filter(INDEPENDENT).select_related("by").order_by("created_at"), "sides")
    rows = queues.conflicts().prefetch_related(sides)
    return render_list(request, CONFLICTS, rows, PAGE, tabs("conflicts", member_of(request)))


def approvable() -> QuerySet[Contribution]:
    return Contribution.objects.filter(kind__in=contributing.NEED_APPROVAL).select_related("by")


@allow(Role.OPERATOR)
def approvals(request: HttpRequest) -> HttpResponse:
    return render_list(request, APPROVALS, approvable(), PAGE, tabs("approvals", member_of(request)))


@allow(Role.OPERATOR)
def approval(request: HttpRequest, contribution_id: UUID) -> HttpResponse:
    made = get_object_or_404(approvable(), id=contribution_id)
    form = ApprovalForm(posted(request), initial={"question": made.question, "answer": made.answer})
    if made.kind == Contribution.Kind.SAMPLE:
        del form.fields["answer"]
    if "decline" in request.POST:
        return decided(request, contributing.decline(member_of(request), made))
    if form.is_valid():
        with errors_on(form):
            return decided(request, contributing.approve(member_of(request), made, **form.cleaned_data))
    return render(request, "evaluation/labels/approval.html", {"made": made, "form": form})


def decided(request: HttpRequest, made: Contribution) -> HttpResponse:
    messages.success(request, colon(made.get_state_display(), made))
    return redirect(contributing.awaiting_approval().order_by("created_at").first() or "labels:approvals")
