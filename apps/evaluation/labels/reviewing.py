"""Annotators as judges. They choose by place, and only the stored outcome says which side that was."""

from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.access import require
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem
from apps.evaluation.labels.claims import LEASE
from apps.evaluation.labels.queues import STAFF
from apps.evaluation.reviews.models import Review
from apps.evaluation.reviews.signals import reviewed


class Choice(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    FIRST = "first"
    SECOND = "second"
    TIE = "tie"


def waiting() -> QuerySet[Review]:
    return Review.objects.filter(outcome="")


def free_for(member: Member) -> QuerySet[Review]:
    return waiting().filter(Q(by=None) | Q(by=member) | Q(held_until__lte=timezone.now()))


def offered_to(member: Member) -> QuerySet[Review]:
    return free_for(member).exclude(skipped_by=member)


@transaction.atomic
def claim_review(member: Member, **which: object) -> Review | None:
    offered = offered_to(member).filter(**which).order_by("created_at")
    offered = offered.select_for_update(skip_locked=True, no_key=True, of=["self"])
    if review := offered.filter(by=member).first() or offered.first():
        review.by, review.held_until = member, timezone.now() + LEASE
        review.save(update_fields=["by", "held_until"])
    return review


@transaction.atomic
def skip_review(member: Member, review: Review) -> None:
    review.skipped_by.add(member)
    waiting().filter(id=review.id, by=member).update(by=None, held_until=None)


def outcome_of(review: Review, choice: Choice) -> str:
    if not review.is_pair:
        if choice not in (Choice.PASS, Choice.FAIL):
            raise Problem(_("One answer either passes or fails."))
        return choice.value
    first, second = (Review.Outcome.B, Review.Outcome.A) if review.swapped else (Review.Outcome.A, Review.Outcome.B)
    outcomes = {Choice.FIRST: first, Choice.SECOND: second, Choice.TIE: Review.Outcome.TIE}
    if choice not in outcomes:
        raise Problem(_("Of two answers, choose the first, the second or a tie."))
    return outcomes[choice].value


@transaction.atomic
def judge(by: Member, review: Review, choice: Choice, note: str = "") -> None:
    """It is final, since a ticket may close on it. Sending the same again changes nothing."""
    require(by, STAFF)
    outcome = outcome_of(review, choice)
    if not (current := Review.objects.select_for_update(no_key=True).filter(id=review.id).first()):
        raise Conflict(_("This answer no longer needs a judge."))
    if current.outcome:
        if (current.by_id, current.outcome) != (by.id, outcome):
            raise Conflict(_("This answer has been judged already."))
        return
    if not free_for(by).filter(id=review.id).exists():
        raise Conflict(_("Someone else is judging this answer."))
    current.outcome, current.note, current.by, current.reviewed_at = outcome, note.strip(), by, timezone.now()
    current.save()
    audit.record(by, "review.judge", current, choice=choice.value)
    reviewed.send(Review, review=current)
