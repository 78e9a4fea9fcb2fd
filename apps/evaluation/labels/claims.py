"""Handing out cases. Every write to a case's claims or labels holds the lock of the case's row."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict, Problem
from apps.evaluation.cases.models import Case, Reason
from apps.evaluation.labels import queues
from apps.evaluation.labels.models import INDEPENDENT, Claim, Queue
from apps.evaluation.reviews.models import Review

LEASE = timedelta(minutes=15)


def lock(case: Case) -> None:
    if not Case.objects.filter(id=case.id).select_for_update(no_key=True).values_list("id"):
        raise Conflict(_("The case has been deleted."))


def unlocked(cases: QuerySet[Case]) -> QuerySet[Case]:
    """Locks them, and passes over those that somebody else is writing to."""
    return cases.select_for_update(skip_locked=True, no_key=True, of=["self"])


@transaction.atomic
def claim_next(member: Member, queue: Queue | None = None) -> Claim | None:
    """What the member holds or was assigned, then what was rated down, then the rest; the oldest first."""
    offered = queues.offered_to(member, queue)
    own = queues.live_claims().filter(member=member)
    for claim in own.filter(case__in=offered).order_by(F("until").desc(nulls_last=True), "created_at")[:1]:
        if renewed := claim_case(member, claim.case):
            return renewed
    for cases in (offered.filter(reasons__contains=[Reason.RATED_DOWN]), offered):
        # The query's snapshot is older than its lock, so a claim made in between shows only on a second look.
        while case := unlocked(cases).order_by("created_at").first():
            if offered.filter(id=case.id).exists():
                own.exclude(until=None).exclude(case=case).delete()
                return hold(member, case)
    return None


@transaction.atomic
def claim_case(member: Member, case: Case) -> Claim | None:
    """Take this one if there is room, or renew its lease."""
    lock(case)
    return None if obstacle(member, case) else hold(member, case)


@transaction.atomic
def renew(member: Member, case: Case) -> bool:
    """A renewal that arrives after a skip must not undo it."""
    lock(case)
    return case.claims.filter(member=member, skipped=True).exists() or bool(claim_case(member, case))


def hold(member: Member, case: Case) -> Claim:
    if assigned := case.claims.filter(member=member, until=None, skipped=False).first():
        return assigned
    return put(member, case, until=timezone.now() + LEASE, skipped=False)


def put(member: Member, case: Case, **state: object) -> Claim:
    fields = {"organisation_id": case.organisation_id, **state}
    return Claim.objects.update_or_create(case=case, member=member, defaults=fields)[0]


def obstacle(member: Member, case: Case) -> str:
    """Why the member cannot take a seat at this case, if so."""
    if not queues.with_room_for(member).filter(id=case.id).exists():
        if queues.live_claims().filter(case=case).exclude(member=member).exists():
            return _("Someone else is labelling this case.")
        return _("This case has been labelled already.")
    if queues.holds(case, queues.open_to(member)) or queues.live_claims().filter(case=case, member=member).exists():
        return ""
    return _("This case is in a queue of other annotators.")


@transaction.atomic
def skip_case(member: Member, case: Case) -> None:
    lock(case)
    if queues.unsettled().filter(id=case.id).exists() and not case.labels.filter(INDEPENDENT, by=member).exists():
        put(member, case, until=None, skipped=True)


def skipped_count(member: Member) -> int:
    cases = Claim.objects.filter(member=member, skipped=True, case__in=queues.waiting())
    return cases.count() + Review.objects.filter(outcome="", skipped_by=member).count()


@transaction.atomic
def restore_skipped(member: Member) -> None:
    Claim.objects.filter(member=member, skipped=True).delete()
    Review.skipped_by.through.objects.filter(member=member).delete()


@transaction.atomic
def assign_case(by: Member, case: Case, member: Member | None) -> None:
    """It is taken from whoever had it, if there is no room for both. With no member, it is anyone's again."""
    lock(case)
    if member is None:
        case.claims.filter(skipped=False).delete()
    else:
        if not queues.staff().filter(id=member.id).exists():
            raise Problem(_("Only an active annotator or operator can be assigned."))
        room = queues.with_room_for(member).filter(id=case.id)
        others = queues.live_claims().filter(case=case).exclude(member=member).order_by("-created_at")
        while not room.exists():
            if not (newest := others.first()):
                raise Conflict(_("This case has been labelled already."))
            newest.delete()
        put(member, case, until=None, skipped=False)
    audit.record(by, "case.assign", case, to=member and member.username)
