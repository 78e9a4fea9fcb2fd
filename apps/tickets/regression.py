"""Resolved cases are kept in the regression set, where an item's key is its case's id."""

from django.conf import settings
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from apps.accounts.notices import keepers_of
from apps.cards.blocks import Card, Text
from apps.core.errors import TooLarge
from apps.evaluation.cases.frozen import freeze_answer
from apps.evaluation.datasets import actions as datasets
from apps.evaluation.datasets.models import Dataset, Item
from apps.evaluation.runs.actions import save_task
from apps.evaluation.runs.definition import Definition
from apps.evaluation.runs.models import NIGHTLY, Cadence, Method, Outcome, Result, Run, Task
from apps.evaluation.runs.signals import run_finished
from apps.evaluation.scoring.expectation import Expectation
from apps.tickets import ledger, states, telling
from apps.tickets.models import UNFINISHED, Attempt, Link, Replay, Rules, State, Ticket

NAMED = 3
SHOWN = ("key", "question", "answer", "reason", "trace")


def join(attempt: Attempt) -> None:
    if not (replays := list(attempt.replays.exclude(outcome=Replay.Outcome.SKIPPED).select_related("case"))):
        return
    dataset = datasets.regression_set(attempt.organisation)
    try:
        datasets.change(attempt.by or attempt.organisation, dataset, [item_of(dataset, each) for each in replays])
    except TooLarge as problem:
        ledger.record(None, attempt.ticket, "unguarded", reason=str(problem))
    keep_nightly(dataset, attempt)


def item_of(dataset: Dataset, replay: Replay) -> Item:
    expectation = Expectation.model_validate(replay.expectation)
    # An answer that an annotator passed is what a model or a person can judge later ones by.
    if replay.review_id and replay.outcome == Replay.Outcome.PASSED and not expectation.reference:
        expectation.reference = replay.answer[: ledger.MAX_TEXT]
    # A change that was passed as right is expected of it. Any other case that comes to one fails the nightly run.
    if replay.was_held_back and replay.outcome == Replay.Outcome.PASSED and replay.trace and not expectation.tools:
        expectation = Expectation.model_validate(expectation.stored() | {"route": replay.trace.route})
    return datasets.item_of(dataset, replay.case, expectation, replay.recording)


def keep_nightly(dataset: Dataset, attempt: Attempt) -> None:
    """An ordinary task, which operators may edit or pause."""
    rules = Rules.of(dataset.organisation_id)
    tasks = Task.objects.filter(dataset=dataset, method=Method.GOLDEN)
    if tasks.filter(Q(cadence=Cadence.DAILY) | Q(id=rules.regression_task_id)).exists():
        return
    zone = rules.time_zone
    nightly = Definition(name=NIGHTLY, dataset_id=dataset.id, cadence=Cadence.DAILY, time_zone=zone)
    rules.regression_task = save_task(attempt.by or attempt.organisation, nightly)
    rules.save(update_fields=["regression_task"])


def leave(link: Link) -> None:
    others = Link.objects.filter(case=link.case_id, ticket__state=State.RESOLVED).exclude(id=link.id)
    dataset = Dataset.objects.filter(kind=Dataset.Kind.REGRESSION).first()
    if dataset and link.told_at and not others.exists():
        datasets.change(link.organisation, dataset, remove=[link.case_id])


def is_regression(run: Run) -> bool:
    return run.task.dataset.kind == Dataset.Kind.REGRESSION


@receiver(run_finished)
def follow_run(run: Run, **_rest: object) -> None:
    """Only a failure counts: a judge that broke, or a case that could not be asked, says nothing."""
    if not (is_regression(run) and run.is_of_production and run.method == Method.GOLDEN):
        return
    results = Result.objects.filter(run=run)
    passed = list(results.filter(outcome=Outcome.PASSED).values_list("key", flat=True))
    failed = {each.key: each for each in results.filter(outcome=Outcome.FAILED).only(*SHOWN)}
    with ledger.locked(run.organisation_id) as rules:
        # A run that began before the ticket was resolved may have seen it before the fix.
        guarded = Link.objects.filter(ticket__state=State.RESOLVED, ticket__closed_at__lte=run.created_at)
        guarded.filter(case__in=passed, passed_at=None).update(passed_at=timezone.now())
        taken_up = Link.objects.filter(ticket__state__in=UNFINISHED).values("case")
        links = guarded.filter(case__in=list(failed)).exclude(case__in=taken_up).select_related("ticket")
        broken: dict[Ticket, list[Result]] = {}
        for link in links.order_by("case_id", "-ticket__closed_at").distinct("case_id"):
            if link.passed_at:
                broken.setdefault(link.ticket, []).append(failed[link.case_id])
        for ticket, failures in broken.items():
            reopen(rules, ticket, failures)


def keep_failures(ticket: Ticket, failures: list[Result]) -> None:
    """As the latest replays, or the ticket's page would go on showing those that passed."""
    attempt = ticket.attempts.create(organisation_id=ticket.organisation_id)
    states.end(attempt, Attempt.Outcome.REFUSED)
    for each in failures:
        card = Card(blocks=[Text(text=each.answer)]) if each.answer else None
        attempt.replays.create(
            organisation_id=ticket.organisation_id,
            case_id=each.key,
            outcome=Replay.Outcome.FAILED,
            question=each.question,
            answer=each.answer,
            reasons=dict.fromkeys(dict(settings.LANGUAGES), each.reason),
            trace_id=each.trace_id,
            frozen=freeze_answer(each.question, card).masked().model_dump(mode="json"),
        )


def reopen(rules: Rules, ticket: Ticket, failures: list[Result]) -> None:
    if not states.can_reopen(ticket):
        ticket.source_id = None
    reason = " ".join(f"“{Truncator(each.question).chars(80)}”: {each.reason}" for each in failures[:NAMED])
    states.reopen(rules, None, ticket, "regress", reason)
    keep_failures(ticket, failures)
    readers = keepers_of(ticket.owner_id)
    telling.tell(readers, ticket, lambda: _("Ticket #%(number)d is open again: it broke in the regression run."))
