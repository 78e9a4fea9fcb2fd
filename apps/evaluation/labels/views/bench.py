"""The workbench. Saving answers with the next piece of work, so that one request does both."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.accounts.access import allow, member_of
from apps.accounts.models import Member, Role
from apps.core.errors import Conflict, Problem
from apps.core.forms import errors_on, posted
from apps.core.refusals import from_htmx
from apps.core.vast import counted
from apps.evaluation.cases.models import Case
from apps.evaluation.labels import actions, claims, contributing, queues, reviewing, work
from apps.evaluation.labels.forms import LabelForm, ReviewForm
from apps.evaluation.labels.judgement import Judgement, tools_to_name
from apps.evaluation.labels.models import INDEPENDENT, Claim, Contribution, Label, Queue
from apps.evaluation.labels.queues import STAFF
from apps.evaluation.labels.visibility import labels_of, verdict_for
from apps.evaluation.reviews.models import Review

REVIEWS = "reviews"
OFFER_KEYS = dict(zip(Contribution.Kind, "DSKC", strict=True))


@dataclass(frozen=True)
class Offer:
    kind: Contribution.Kind
    key: str
    made: Contribution | None
    lack: str


@allow(*STAFF)
def home(request: HttpRequest) -> HttpResponse:
    """Opening the workbench claims a case, which an operator who only looks in should not do."""
    return redirect("labels:queues" if member_of(request).is_operator else "labels:bench")


@allow(*STAFF)
def bench(request: HttpRequest) -> HttpResponse:
    return draw_next(request)


def chosen_queue(request: HttpRequest) -> Queue | None:
    """One that was deleted or given to others meanwhile gives way to all work."""
    wanted = request.GET.get("queue")
    return next((each for each in queues.queues_of(member_of(request)) if str(each.id) == wanted), None)


def draw_next(request: HttpRequest, saved: Label | None = None) -> HttpResponse:
    member = member_of(request)
    context = after(member, saved.case) if saved else {}
    only_reviews = request.GET.get("queue") == REVIEWS
    match work.next_review(member) if only_reviews else work.next_for(member, chosen_queue(request)):
        case Claim(case=case):
            return draw_case(request, case, LabelForm(), context)
        case Review() as review:
            return draw_review(request, review, ReviewForm(), context)
    return draw(request, "done", context | {"skipped": claims.skipped_count(member)})


def go_on(request: HttpRequest, saved: Label | None = None) -> HttpResponse:
    if from_htmx(request):
        return draw_next(request, saved)
    return redirect(saved or "labels:bench")


def draw(request: HttpRequest, part: str, context: dict[str, Any], before: Label | None = None) -> HttpResponse:
    """Going back leads to the member's last label, or to the one `before` that on show."""
    member, queue = member_of(request), chosen_queue(request)
    only_reviews = request.GET.get("queue") == REVIEWS
    given = Label.objects.filter(by=member, model="", copied_from=None).order_by("-created_at")
    reviews = reviewing.offered_to(member).count()
    cases, has_more = (0, False) if only_reviews else counted(queues.offered_to(member, queue))
    shared = {
        "part": f"evaluation/labels/{part}.html",
        "queues": queues.queues_of(member),
        "queue": queue,
        "reviews": reviews,
        "left": f"{cases + (0 if queue else reviews):,}{'+' * has_more}",
        "back": (given.filter(created_at__lt=before.created_at) if before else given).first(),
    }
    template = "bench" if request.headers.get("HX-Target") == "bench" else "workbench"
    response = render(request, f"evaluation/labels/{template}.html", shared | context)
    patch_cache_control(response, no_store=True)
    return response


def after(member: Member, case: Case) -> dict[str, Any]:
    """What became of a case's label, and what can be made of it."""
    label = verdict_for(member, case)
    if label is None:
        return {"saved": {"case": case}}
    made = {each.kind: each for each in case.contributions.all()}
    offers = [Offer(kind, key, made.get(kind), contributing.lack(label, kind)) for kind, key in OFFER_KEYS.items()]
    alike = actions.alike_cases(member, label).values("id")[: actions.MAX_COPIES].count()
    copies = Label.objects.filter(copied_from__case=case).count()
    return {"saved": {"case": case, "label": label, "offers": offers, "alike": alike, "copies": copies}}


def draw_case(
    request: HttpRequest, case: Case, form: LabelForm, context: dict[str, Any], own: Label | None = None
) -> HttpResponse:
    member = member_of(request)
    shown = {
        "case": case,
        "form": form,
        "own": own,
        "labels": [each for each in labels_of(case, member) if each != own or context.get("is_ruling")],
        "tools": tools_to_name(member.organisation_id).only("name", "kind", "label"),
        "is_double": queues.holds(case, queues.doubled()),
    }
    return draw(request, "case", shown | context, own)


@allow(*STAFF)
def case(request: HttpRequest, case_id: UUID) -> HttpResponse:
    member, case = member_of(request), get_object_or_404(Case, id=case_id)
    own = case.labels.filter(by=member, model="").order_by("-is_ruling").first()
    form = LabelForm(posted(request), own)
    if form.is_valid():
        with errors_on(form):
            return go_on(request, actions.label_case(member, case, form.judgement()))
    claims.claim_case(member, case)
    is_ruling = member.is_operator and actions.is_ruled_by(member, case)
    context = {
        "is_ruling": is_ruling,
        "is_conflict": is_ruling and queues.conflicts().filter(id=case.id).exists(),
        "obstacle": "" if is_ruling else actions.obstacle(member, case),
    }
    is_labelled = own or case.labels.filter(settled=True).exists()
    return draw_case(request, case, form, context | (after(member, case) if is_labelled else {}), own)


@allow(Role.OPERATOR)
@require_POST
def adopt(request: HttpRequest, label_id: UUID) -> HttpResponse:
    label = get_object_or_404(Label.objects.filter(INDEPENDENT), id=label_id)
    ruling = actions.rule(member_of(request), label.case, Judgement.of(label))
    following = queues.conflicts().order_by("created_at").first()
    return redirect("labels:case", following.id if following else ruling.case_id)


@allow(*STAFF)
@require_POST
def skip(request: HttpRequest, case_id: UUID) -> HttpResponse:
    claims.skip_case(member_of(request), get_object_or_404(Case, id=case_id))
    return go_on(request)


@allow(*STAFF)
@require_POST
def renew(request: HttpRequest, case_id: UUID) -> HttpResponse:
    """Sent while someone types, so that they learn at once if their lease ran out and another took the case."""
    member, case = member_of(request), get_object_or_404(Case, id=case_id)
    if not (claims.renew(member, case) or member.is_operator) and (reason := actions.obstacle(member, case)):
        raise Conflict(reason)
    return HttpResponse(status=204)


@allow(*STAFF)
@require_POST
def restore(request: HttpRequest) -> HttpResponse:
    claims.restore_skipped(member_of(request))
    return go_on(request)


@allow(*STAFF)
@require_POST
def make(request: HttpRequest, case_id: UUID) -> HttpResponse:
    member, case, kind = member_of(request), get_object_or_404(Case, id=case_id), request.POST.get("kind")
    if kind == "group":
        actions.label_group(member, case)
    elif kind in Contribution.Kind.values:
        contributing.contribute(member, case, Contribution.Kind(kind))
    else:
        raise Problem(_("The request could not be read."))
    if not from_htmx(request):
        return redirect("labels:case", case.id)
    # The case on the bench may have been one of the group.
    if kind == "group" and was_copied(request, case):
        response = draw_next(request, verdict_for(member, case))
        response.headers["HX-Retarget"], response.headers["HX-Reselect"] = "#bench", "#bench"
        return response
    return render(request, "evaluation/labels/saved.html", after(member, case))


def was_copied(request: HttpRequest, source: Case) -> bool:
    copies = Label.objects.filter(copied_from__case=source).values_list("case", flat=True)
    return request.POST.get("showing", "") in map(str, copies)


def draw_review(request: HttpRequest, review: Review, form: ReviewForm, context: dict[str, Any]) -> HttpResponse:
    return draw(request, "review", {"review": review, "answers": review.shown, "form": form} | context)


@allow(*STAFF)
def review(request: HttpRequest, review_id: UUID) -> HttpResponse:
    member, review = member_of(request), get_object_or_404(Review, id=review_id)
    form = ReviewForm(posted(request))
    if "skip" in request.POST:
        reviewing.skip_review(member, review)
        return go_on(request)
    if form.is_valid():
        with errors_on(form):
            reviewing.judge(member, review, form.cleaned_data["choice"], form.cleaned_data["note"])
            return go_on(request)
    reviewing.claim_review(member, id=review.id)
    return draw_review(request, review, form, {})
