"""Resolving: replay with no lock held, then decide under it. Of two attempts at once, the first to decide wins."""

from collections.abc import Callable
from time import monotonic
from uuid import UUID

from django.dispatch import receiver
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.accounts.models import Member
from apps.accounts.notices import keepers_of
from apps.core.errors import Conflict
from apps.core.punctuation import colon
from apps.core.wordings import for_reader, in_every_language
from apps.evaluation.labels.models import Label
from apps.evaluation.reviews.actions import ask_review
from apps.evaluation.reviews.models import Review
from apps.evaluation.reviews.signals import reviewed
from apps.jobs.actions import enqueue
from apps.jobs.models import UNFINISHED as UNFINISHED_JOB
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.tickets import gathering, ledger, regression, sources, states, telling
from apps.tickets.models import UNFINISHED, Attempt, Replay, Rules, State, Ticket
from apps.tickets.replaying import checks_of, outstanding, replay

# A request replays no more than this, and starts none after this long. A job does the rest.
AT_ONCE, SECONDS = 20, 20.0
NAMED = 5

Outcome = Attempt.Outcome


class StillFailing(Conflict):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(_("It cannot be resolved yet. %(faults)s") % {"faults": summary(faults_of(attempt))})
        self.attempt = attempt


def resolve(by: Member, ticket: Ticket, override_reason: str = "") -> Attempt:
    """Call it outside a transaction. Resolving a resolved ticket gives the attempt that did it, and tells nobody."""
    reason, until = ledger.written(override_reason), monotonic() + SECONDS
    with ledger.locked(by.organisation_id, ticket):
        if standing := standing_attempt(ticket, is_override=bool(reason)):
            return standing
        ledger.require(ticket, *UNFINISHED)
        for stopped in ticket.attempts.filter(outcome=Outcome.RUNNING, job__finished_at__isnull=False):
            states.end(stopped, Outcome.DROPPED)
        gathering.gather(ticket)
        attempt = ticket.attempts.create(organisation_id=by.organisation_id, by=by, override_reason=reason)
    try:
        if len(checks_of(ticket)) > AT_ONCE or not advance(attempt, lambda _done: monotonic() < until):
            hand_over(attempt)
    except Exception:
        with ledger.locked(by.organisation_id):
            states.end(attempt, Outcome.DROPPED)
        raise
    ticket.refresh_from_db()
    if attempt.outcome == Outcome.REFUSED:
        raise StillFailing(attempt)
    if attempt.outcome != Outcome.DROPPED:
        return attempt
    if standing := standing_attempt(ticket, is_override=bool(reason)):
        return standing
    raise Conflict(_("The ticket changed while its cases were being replayed. Look at it again."))


def standing_attempt(ticket: Ticket, is_override: bool) -> Attempt | None:
    if ticket.state == State.RESOLVED:
        return ticket.attempts.filter(outcome__in=[Outcome.RESOLVED, Outcome.OVERRIDDEN]).first()
    if is_override:
        return None
    return ticket.attempts.filter(outcome=Outcome.RUNNING, job__state__in=UNFINISHED_JOB).first()


def hand_over(attempt: Attempt) -> None:
    ticket = attempt.ticket
    with ledger.locked(attempt.organisation_id):
        starter = attempt.by or attempt.organisation
        attempt.job = enqueue(resume(attempt.id), starter, subject=f"#{ticket.number}", link=ticket.get_absolute_url())
        attempt.save(update_fields=["job"])


@job("tickets.resolve", label=gettext_lazy("Replay a ticket's cases"))
def resume(run: Run, attempt_id: UUID) -> Result:
    attempt = Attempt.objects.select_related("ticket", "by").get(id=attempt_id)

    def go_on(done: float) -> bool:
        run.progress(done)
        return True

    advance(attempt, go_on)
    faults = faults_of(attempt) if attempt.outcome == Outcome.REFUSED else []
    return {"attempt_id": str(attempt.id), "outcome": attempt.outcome, "faults": faults}


def advance(attempt: Attempt, go_on: Callable[[float], bool]) -> bool:
    """Whether it came to a decision. Cases that are linked or relabelled meanwhile are replayed too."""
    ticket = attempt.ticket
    while is_running(attempt):
        checks = checks_of(ticket)
        due = outstanding(attempt, checks)
        for done, check in enumerate(due, len(checks) - len(due)):
            if not go_on(done / len(checks)):
                return False
            if not is_running(attempt):
                return True
            made = replay(attempt, check)
            with ledger.locked(attempt.organisation_id):
                states.forget(attempt.replays.filter(case=check.case))
                earlier = Replay.objects.filter(attempt__ticket=ticket, case=check.case)
                earlier.exclude(outcome=Replay.Outcome.JUDGING).update(frozen=None)
                made.save(force_insert=True)
        fault = sources.fault_of(ticket)
        with ledger.locked(attempt.organisation_id, ticket) as rules:
            if is_running(attempt):
                attempt.source_fault = ledger.masked(fault)
                attempt.save(update_fields=["source_fault"])
                decide(rules, attempt)
    return True


def is_running(attempt: Attempt) -> bool:
    attempt.refresh_from_db(fields=["outcome"])
    return attempt.outcome == Outcome.RUNNING


def decide(rules: Rules, attempt: Attempt) -> None:
    """Under the lock. The attempt is left running if there is more to replay."""
    ticket = attempt.ticket
    checks = checks_of(ticket)
    states.forget(attempt.replays.exclude(case__in=[each.case.id for each in checks]))
    faults, waiting = faults_of(attempt), list(attempt.replays.filter(outcome=Replay.Outcome.JUDGING))
    if outstanding(attempt, checks) and (attempt.outcome == Outcome.RUNNING or not faults):
        attempt.outcome = Outcome.RUNNING
        attempt.save(update_fields=["outcome"])
    elif faults and not attempt.override_reason:
        refuse(attempt)
    elif waiting and not attempt.override_reason:
        ask_annotators(rules, attempt, waiting)
    else:
        finish(attempt, is_overridden=bool(faults or waiting))


def faults_of(attempt: Attempt) -> list[str]:
    """A case that could not be replayed holds the ticket back, unless one of its like could be."""
    replays = list(attempt.replays.values_list("outcome", "case__group", "question", "reasons"))
    tried = {group for outcome, group, _question, _reasons in replays if outcome != Replay.Outcome.SKIPPED}
    return [attempt.source_fault] * bool(attempt.source_fault) + [
        f"“{Truncator(question).chars(80)}”: {for_reader(reasons)}"
        for outcome, group, question, reasons in replays
        if outcome == Replay.Outcome.FAILED or group not in tried
    ]


def summary(faults: list[str]) -> str:
    faults = list(dict.fromkeys(faults))
    rest = [_("And %(count)d more.") % {"count": len(faults) - NAMED}] if len(faults) > NAMED else []
    return " ".join([*faults[:NAMED], *rest])


def refuse(attempt: Attempt) -> None:
    ticket, was_judging = attempt.ticket, attempt.outcome == Outcome.JUDGING
    states.end(attempt, Outcome.REFUSED)
    if ticket.state == State.JUDGING:
        states.drop_attempts(ticket, (Outcome.JUDGING,))
        ticket.state = State.IN_PROGRESS
    reasons = in_every_language(lambda: summary(faults_of(attempt)))
    ledger.record(None if was_judging else attempt.by, ticket, "refuse", reason=for_reader(reasons), reasons=reasons)
    if was_judging or attempt.job_id:
        readers = keepers_of(attempt.by_id)
        telling.tell(readers, ticket, lambda: _("Ticket #%(number)d is not resolved: a replay did not pass."))


def ask_annotators(rules: Rules, attempt: Attempt, waiting: list[Replay]) -> None:
    ticket = attempt.ticket
    for each in waiting:
        if not each.review_id:
            assert each.frozen
            earlier = each.case.conversation[:-1]
            review = ask_review(states.REVIEWED, each, each.question, each.frozen, None, guidance_for(each), earlier)
            each.review_id = review.id
            each.save(update_fields=["review_id"])
    if attempt.outcome == Outcome.JUDGING:
        return
    states.drop_attempts(ticket, (Outcome.JUDGING,))
    attempt.outcome = Outcome.JUDGING
    attempt.save(update_fields=["outcome"])
    if ticket.deadline is None:
        ledger.start_clock(rules, ticket)
    ticket.state, ticket.deferred_until = State.JUDGING, None
    ledger.record(attempt.by, ticket, "judge")


def guidance_for(replay: Replay) -> str:
    """In the case's language, which whoever judges it reads."""
    label = Label.objects.filter(case=replay.case, settled=True).first()
    with translation.override(replay.case.language or translation.get_language()):
        parts = [
            (_("The right answer"), replay.expectation.get("reference")),
            (_("Note"), label and label.note),
            (_("The answer that was found wrong"), Truncator(replay.case.masked_answer).chars(1000)),
        ]
        return "\n".join(colon(name, text) for name, text in parts if text)


def finish(attempt: Attempt, is_overridden: bool) -> None:
    ticket, was_waited_for = attempt.ticket, attempt.outcome == Outcome.JUDGING or bool(attempt.job_id)
    states.end(attempt, Outcome.OVERRIDDEN if is_overridden else Outcome.RESOLVED)
    passed = attempt.replays.filter(outcome=Replay.Outcome.PASSED).values("case")
    ticket.links.update(passed_at=None)
    ticket.links.filter(case__in=passed).update(passed_at=timezone.now())
    ticket.override_reason = attempt.override_reason if is_overridden else ""
    told = telling.tell_askers(ticket)
    if is_overridden:
        states.close(attempt.by, ticket, State.RESOLVED, "override", reason=ticket.override_reason, told=told)
    else:
        states.close(attempt.by, ticket, State.RESOLVED, "resolve", told=told)
    regression.join(attempt)
    if was_waited_for:
        telling.tell(keepers_of(attempt.by_id), ticket, lambda: _("Ticket #%(number)d is resolved."), False)


@receiver(reviewed)
def follow_review(review: Review, **_rest: object) -> None:
    if review.subject != states.REVIEWED:
        return
    with ledger.locked(review.organisation_id) as rules:
        waiting = Replay.objects.filter(id=review.subject_id, outcome=Replay.Outcome.JUDGING)
        if not (judged := waiting.select_related("attempt__ticket").first()):
            return
        judged.outcome = Replay.Outcome.PASSED if review.passed else Replay.Outcome.FAILED
        judged.reasons = in_every_language(lambda: opinion_in(review))
        judged.save(update_fields=["outcome", "reasons"])
        carry_on(rules, judged.attempt)


def opinion_in(review: Review) -> str:
    words = _("An annotator passed it. %(note)s") if review.passed else _("An annotator failed it. %(note)s")
    return ledger.masked(words % {"note": review.note})


def carry_on(rules: Rules, attempt: Attempt) -> None:
    """Under the lock, when something that an attempt with annotators waits for has changed."""
    if attempt.outcome == Outcome.JUDGING:
        decide(rules, attempt)
        if is_running(attempt):
            hand_over(attempt)
