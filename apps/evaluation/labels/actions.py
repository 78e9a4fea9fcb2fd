"""Giving labels, and how they become a case's verdict."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.access import require
from apps.accounts.models import Member, Role
from apps.core.errors import Conflict, Problem
from apps.evaluation.cases.models import Case
from apps.evaluation.labels import claims, contributing, queues
from apps.evaluation.labels.judgement import Judgement
from apps.evaluation.labels.models import INDEPENDENT, Category, Label, Queue
from apps.evaluation.labels.signals import labelled
from apps.evaluation.labels.telling import call_operators
from apps.evaluation.labels.visibility import verdict_for
from apps.tools.actions import take_turns

MAX_COPIES, MAX_QUEUES = 200, 50


@transaction.atomic
def label_case(by: Member, case: Case, judgement: Judgement) -> Label:
    """Give a label, or correct one's own. An operator's is a ruling where the case has no seat left."""
    require(by, queues.STAFF)
    claims.lock(case)
    if by.is_operator and is_ruled_by(by, case):
        return rule(by, case, judgement)
    if refusal := obstacle(by, case):
        raise Conflict(refusal)
    label = write(by, case, judgement, "label.give", by=by, model="", is_ruling=False)
    case.claims.filter(member=by).delete()
    weigh(case)
    label.refresh_from_db()
    return label


def obstacle(member: Member, case: Case) -> str:
    if case.labels.filter(is_ruling=True).exists():
        return _("An operator has settled this case.")
    return "" if case.labels.filter(INDEPENDENT, by=member).exists() else claims.obstacle(member, case)


def is_ruled_by(operator: Member, case: Case) -> bool:
    return bool(obstacle(operator, case)) or queues.conflicts().filter(id=case.id).exists()


@transaction.atomic
def rule(by: Member, case: Case, judgement: Judgement) -> Label:
    """The last word. The annotators' labels stay, and go on counting towards agreement."""
    require(by, (Role.OPERATOR,))
    claims.lock(case)
    label = write(by, case, judgement, "label.rule", by=by, model="", is_ruling=True)
    settle(label)
    return label


@transaction.atomic
def label_as_model(by: Member, case: Case, judgement: Judgement, model: str) -> Label:
    """It settles nothing and opens no ticket. It is compared with what people say."""
    require(by, (Role.OPERATOR,))
    claims.lock(case)
    return write(by, case, judgement, "label.model", model=model)


def write(member: Member, case: Case, judgement: Judgement, action: str, /, **whose: Any) -> Label:
    judgement.check(case.organisation_id)
    fields = {"organisation_id": case.organisation_id, "by": member, "copied_from": None, **judgement.columns()}
    label, _created = Label.objects.update_or_create(case=case, **whose, defaults=fields)
    audit.record(member, action, case, verdict=label.verdict, category=label.category)
    return label


def weigh(case: Case) -> None:
    """Of two that agree, the verdict is the one that says more about the right answer."""
    given = list(case.labels.filter(INDEPENDENT).order_by("created_at"))
    if not all(each.agrees_with(given[0]) for each in given):
        case.labels.filter(settled=True).update(settled=False)
        Case.objects.filter(id=case.id).update(is_settled=False)
        call_operators("labels:conflicts", lambda: _("Annotators disagree on a case. Please settle it."))
    elif len(given) > 1 or given[0].settled or not queues.holds(case, queues.doubled()):
        settle(max(given, key=lambda each: (each.expected.is_checkable, bool(each.expected.reference))))


def settle(label: Label) -> None:
    case = label.case
    # Before any receiver takes a lock of its own.
    followers = list(
        Case.objects.filter(labels__copied_from__case=case, labels__settled=True)
        .select_for_update(no_key=True, of=["self"])
        .order_by("id")
    )
    case.labels.filter(settled=True).exclude(id=label.id).update(settled=False)
    announce(label)
    for copy in Label.objects.filter(case__in=followers, copied_from__case=case, settled=True):
        announce(copied(label, copy))


def announce(label: Label) -> None:
    label.settled = True
    label.save()
    Case.objects.filter(id=label.case_id).update(is_settled=True)
    label.case.claims.all().delete()
    answers = [answer for _receiver, answer in labelled.send(Label, label=label)]
    label.ticket_id = next((each for each in answers if isinstance(each, UUID)), None)
    # Of two that agree, both lead to the ticket.
    label.case.labels.filter(model="").update(ticket_id=label.ticket_id)
    contributing.follow(label)


def copied(source: Label, copy: Label) -> Label:
    """A figure that is right for one account on one day would fail every replay of another."""
    expected = source.expected
    same_data = (source.case.account_id, source.case.today) == (copy.case.account_id, copy.case.today)
    if not (same_data or source.category == Category.KNOWLEDGE):
        expected.must_contain = without_figures(expected.must_contain)
        expected.must_not_contain = without_figures(expected.must_not_contain)
        expected.reference = "".join(without_figures([expected.reference]))
    copy.verdict, copy.category, copy.scores, copy.note = source.verdict, source.category, source.scores, source.note
    copy.expectation, copy.copied_from = expected.stored(), source
    return copy


def without_figures(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if not any(map(str.isdigit, text))]


def alike_cases(member: Member, label: Label) -> QuerySet[Case]:
    """Its near-duplicates that ended the same way, and that nobody has begun on."""
    case = label.case
    # Every save asks this, so the seats of a huge group are not all counted.
    near = queues.unsettled().filter(group=case.group_id, status=case.status).order_by("-created_at")
    ids = list(near.values_list("id", flat=True)[: 2 * MAX_COPIES])
    alike = queues.with_room_for(member).filter(queues.open_to(member), id__in=ids, taken=0)
    had_second_look = label.is_ruling or case.labels.filter(INDEPENDENT).count() > 1
    return alike if had_second_look else alike.exclude(queues.doubled())


@transaction.atomic
def label_group(by: Member, case: Case) -> list[Label]:
    """Apply the case's verdict to its near-duplicates. They follow when it is corrected."""
    require(by, queues.STAFF)
    claims.lock(case)
    if not (source := verdict_for(by, case)):
        raise Conflict(_("This case has no verdict yet."))
    alike = alike_cases(by, source)
    locked = list(claims.unlocked(alike).order_by("created_at").values_list("id", flat=True)[:MAX_COPIES])
    copies = [
        copied(source, Label(organisation_id=each.organisation_id, case=each, by=by))
        for each in alike.filter(id__in=locked).order_by("created_at")
    ]
    for copy in copies:
        announce(copy)
    if copies:
        audit.record(by, "label.group", case, count=len(copies))
    return copies


@transaction.atomic
def save_queue(by: Member, queue: Queue, annotators: Iterable[UUID], **fields: Any) -> Queue:
    take_turns(by)
    for name, value in fields.items():
        setattr(queue, name, value)
    queue.organisation_id = by.organisation_id
    others = Queue.objects.exclude(id=queue.id)
    if others.filter(name=queue.name).exists():
        raise Conflict(_("There is a queue of that name already."))
    if others.count() >= MAX_QUEUES:
        raise Problem(_("There can be at most %(limit)d queues.") % {"limit": MAX_QUEUES})
    wanted = set(annotators)
    if len(members := queues.staff().filter(id__in=wanted)) < len(wanted):
        raise Problem(_("Only an active annotator or operator can be assigned."))
    queue.save()
    queue.annotators.set(members)
    audit.record(by, "queue.save", queue, **fields, annotators=[each.username for each in members])
    settle_stranded()
    return queue


@transaction.atomic
def delete_queue(by: Member, queue: Queue) -> None:
    audit.record(by, "queue.delete", queue)
    queue.delete()
    settle_stranded()


def settle_stranded() -> None:
    """A first label that waited for a second is the verdict once double labelling is off."""
    stranded = queues.unsettled().filter(
        given=1, id__in=Label.objects.filter(INDEPENDENT, settled=False).values("case")
    )
    for case in list(stranded.exclude(queues.doubled()).select_for_update(no_key=True, of=["self"]).order_by("id")):
        if stranded.filter(id=case.id).exists():
            weigh(case)
