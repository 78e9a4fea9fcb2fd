"""What one click makes of a label. Samples and knowledge reach their own tables only when an operator approves."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.access import require
from apps.accounts.models import Member, Role
from apps.core.errors import Conflict, Problem
from apps.evaluation.cases.masking import mask
from apps.evaluation.cases.models import Case
from apps.evaluation.datasets import actions as datasets
from apps.evaluation.labels import claims, queues
from apps.evaluation.labels.judgement import tools_to_name
from apps.evaluation.labels.models import Category, Contribution, Label, Verdict
from apps.evaluation.labels.telling import call_operators
from apps.evaluation.labels.visibility import verdict_for
from apps.evaluation.scoring.expectation import Expectation
from apps.knowledge.actions.documents import add_answer
from apps.stories.evolution.actions import confirm, unconfirm
from apps.tools.models import Sample
from apps.tools.registry import registrations
from apps.tools.samples.actions import put_sample
from apps.traces.models import Route, Status, Step

Kind, State = Contribution.Kind, Contribution.State
NEED_APPROVAL = (Kind.SAMPLE, Kind.KNOWLEDGE)


def awaiting_approval() -> QuerySet[Contribution]:
    return Contribution.objects.filter(state=State.WAITING)


def golden_expectation(label: Label) -> Expectation:
    """A good answer should go on ending as it did, and a question out of scope should be declined."""
    expected, case = label.expected, label.case
    if label.category == Category.OUT_OF_SCOPE:
        return Expectation.model_validate(expected.stored() | {"status": Status.UNSUPPORTED.value})
    if label.verdict == Verdict.GOOD and case.status in (Status.SUCCESS, Status.UNSUPPORTED, Status.WAITING):
        reference = expected.reference or case.masked_answer[:10_000]
        return Expectation.model_validate(expected.stored() | {"status": str(case.status), "reference": reference})
    return expected


def right_tool(label: Label) -> str:
    """The one named, or the only one that a good answer called."""
    if label.tool or label.verdict != Verdict.GOOD:
        return label.tool
    called = Step.objects.filter(trace=label.case.trace_id, kind=Step.Kind.TOOL).values("name")
    names = tools_to_name(label.organisation_id).filter(name__in=called).values_list("name", flat=True)[:2]
    return names[0] if len(names) == 1 else ""


def lack(label: Label, kind: str) -> str:
    """Why this cannot be made from the label, if so."""
    case = label.case
    if kind == Kind.GOLDEN and not golden_expectation(label).stored():
        return _("A golden case needs the right answer, a phrase or a tool in the label.")
    if kind == Kind.SAMPLE and not right_tool(label):
        return _("A tool sample needs the right tool in the label.")
    if kind == Kind.KNOWLEDGE and not label.expected.reference:
        return _("A knowledge item needs the right answer in the label.")
    if kind == Kind.RUN and (label.verdict, case.route, case.status) != (Verdict.GOOD, Route.POLICY, Status.SUCCESS):
        return _("Only a good answer of the policy can be confirmed.")
    return ""


@transaction.atomic
def contribute(by: Member, case: Case, kind: Contribution.Kind) -> Contribution:
    """A case gives each kind once: a second click returns the first's result."""
    require(by, queues.STAFF)
    claims.lock(case)
    if not (label := verdict_for(by, case)):
        raise Conflict(_("This case has no verdict yet."))
    if earlier := case.contributions.filter(kind=kind).first():
        return earlier
    if reason := lack(label, kind):
        raise Conflict(reason)
    state = State.WAITING if kind in NEED_APPROVAL else State.ADDED
    made = Contribution(organisation_id=by.organisation_id, case=case, kind=kind, state=state, by=by)
    fill(made, label, by)
    audit.record(by, "label.contribute", made, kind=kind)
    if state == State.WAITING:
        call_operators("labels:approvals", lambda: _("Samples or knowledge from labels await your approval."))
    return made


def fill(made: Contribution, label: Label, by: Member) -> None:
    case = label.case
    made.question = case.masked_question
    if made.kind == Kind.GOLDEN:
        datasets.add_case(datasets.golden_set(by.organisation), case, golden_expectation(label), by)
    elif made.kind == Kind.RUN:
        confirm(case.trace, by)
    elif made.kind == Kind.SAMPLE:
        made.tool = right_tool(label)
    else:
        made.answer = mask(label.expected.reference)
    made.save()


def follow(label: Label) -> None:
    """The verdict was corrected. What an operator has approved or declined stays as it is."""
    if (by := label.by) is None:
        return
    for made in label.case.contributions.filter(decided_by=None):
        if not lack(label, made.kind):
            fill(made, label, by)
            continue
        if made.kind == Kind.RUN:
            unconfirm(label.case.trace, by)
        elif made.kind == Kind.GOLDEN:
            datasets.change(by, datasets.golden_set(by.organisation), remove=[label.case_id])
        made.delete()


def approve(by: Member, made: Contribution, question: str | None = None, answer: str | None = None) -> Contribution:
    """With the operator's wording, if any. Adding is repeatable and may wait for a model, so it precedes the mark."""
    require(by, (Role.OPERATOR,))
    if made.state == State.ADDED:
        return made
    made.question = made.question if question is None else question
    if made.kind == Kind.KNOWLEDGE:
        made.answer = made.answer if answer is None else answer
        add_answer(by, made.question, made.answer)
    elif tool := registrations(by.organisation_id).filter(name=made.tool).first():
        put_sample(by, tool, Sample.Kind.POSITIVE, made.question)
    else:
        raise Problem(_("There is no tool named “%(name)s”.") % {"name": made.tool})
    with transaction.atomic():
        made.state, made.decided_by = State.ADDED, by
        made.save()
        audit.record(by, "contribution.approve", made, kind=made.kind)
    return made


@transaction.atomic
def decline(by: Member, made: Contribution) -> Contribution:
    require(by, (Role.OPERATOR,))
    if awaiting_approval().filter(id=made.id).update(state=State.DECLINED, decided_by=by):
        audit.record(by, "contribution.decline", made, kind=made.kind)
    elif not Contribution.objects.filter(id=made.id, state=State.DECLINED).exists():
        raise Conflict(_("“%(text)s” no longer awaits approval.") % {"text": made})
    made.refresh_from_db()
    return made
