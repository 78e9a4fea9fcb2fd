"""The tickets that an evaluation, a patrol or a withdrawal opens, and whether that trouble is over."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import translation
from django.utils.translation import gettext as _

from apps.accounts.notices import keepers_of
from apps.agents.languages import language_of
from apps.evaluation.cases.actions import return_case
from apps.evaluation.cases.models import Reason
from apps.evaluation.runs.models import Run, Task
from apps.evaluation.runs.signals import fell_short
from apps.scenes.models import Scene
from apps.scenes.patrol.actions import patrol
from apps.scenes.patrol.models import Alarm
from apps.scenes.patrol.signals import cleared, raised
from apps.stories.models import StoredStory
from apps.stories.upkeep.models import Withdrawal
from apps.stories.upkeep.signals import withdrawn
from apps.tickets import gathering, ledger, regression
from apps.tickets.models import UNFINISHED, Kind, Link, Priority, Rules, Source, Ticket
from apps.traces.models import Origin, Rating, Trace

MOST_CASES = 10


@contextmanager
def in_words_of(owner_id: UUID | None) -> Iterator[None]:
    keepers = keepers_of(owner_id)
    with translation.override(language_of(keepers[0]) if keepers else translation.get_language()):
        yield


def open_for(source_id: UUID) -> Ticket | None:
    """If it was merged, the ticket that took it over."""
    ticket = Ticket.objects.filter(source_id=source_id, state__in=UNFINISHED).first()
    return (
        ticket
        or Ticket.objects.filter(
            id__in=Ticket.objects.filter(source_id=source_id).values("merged_into"), state__in=UNFINISHED
        ).first()
    )


def report(rules: Rules, source: Source, row: Task | Scene | StoredStory, title: str, trouble: str) -> Ticket:
    trouble = ledger.masked(trouble)
    if ticket := open_for(row.id):
        ledger.record(None, ticket, "recur", reason=trouble)
        return ticket
    priority = Priority.NORMAL if source == Source.EVALUATION else Priority.HIGH
    origin = {"source": source, "source_id": row.id, "source_url": row.get_absolute_url()}
    return ledger.add(rules, None, Kind.FAULT, title, description=trouble, owner=row.owner, priority=priority, **origin)


@receiver(fell_short)
def follow_shortfall(run: Run, **_rest: object) -> None:
    """A draft that scores badly harms nobody, and the regression set reopens tickets of its own."""
    if not run.is_of_production or regression.is_regression(run):
        return
    with ledger.locked(run.organisation_id) as rules, in_words_of(run.task.owner_id):
        if rules.from_evaluations:
            title = _("The evaluation “%(name)s” is below its threshold") % {"name": run.task}
            report(rules, Source.EVALUATION, run.task, title, shortfall(run))


def shortfall(run: Run) -> str:
    facts = {"number": run.number, "score": f"{run.score:.1%}", "threshold": f"{run.threshold:.1%}"}
    return _("Run %(number)d scored %(score)s, and needs %(threshold)s.") % facts


@receiver(raised)
def follow_alarm(alarm: Alarm, **_rest: object) -> None:
    with ledger.locked(alarm.organisation_id) as rules, in_words_of(alarm.scene.owner_id):
        if rules.from_patrols:
            title = _("The card “%(name)s” fails its patrol") % {"name": alarm.scene.name}
            report(rules, Source.PATROL, alarm.scene, title, alarm.message)


@receiver(cleared)
def note_clearing(alarm: Alarm, **_rest: object) -> None:
    with ledger.locked(alarm.organisation_id):
        if ticket := open_for(alarm.scene_id):
            ledger.record(None, ticket, "clear")


@receiver(withdrawn)
def follow_withdrawal(withdrawal: Withdrawal, traces: QuerySet[Trace], **_rest: object) -> None:
    if not Rules.of(withdrawal.organisation_id).from_stories:
        return
    story = withdrawal.story
    # Before our lock, which a returning case takes after its own.
    latest = traces.filter(origin=Origin.TURN).order_by("-created_at")[:MOST_CASES]
    cases = [return_case(each, Reason.RATED_DOWN if each.rating == Rating.DOWN else Reason.FAILED) for each in latest]
    with ledger.locked(withdrawal.organisation_id) as rules, in_words_of(story.owner_id):
        title = _("The story “%(name)s” was withdrawn") % {"name": story.name}
        ticket = report(rules, Source.STORY, story, title, withdrawal.reason)
        for case in cases:
            if not Link.objects.filter(case=case, ticket__state__in=UNFINISHED).exists():
                gathering.attach(None, ticket, case, Link.How.SOURCE)


def task_fault(task_id: UUID) -> str:
    scored = Run.objects.filter(task=task_id).exclude(score=None).order_by("-number")
    last = next((run for run in scored.iterator(chunk_size=10) if run.is_of_production), None)
    return (
        _("%(fault)s Mend it, and run the task again.") % {"fault": shortfall(last)} if last and last.is_short else ""
    )


def scene_fault(scene_id: UUID) -> str:
    scene = Scene.objects.filter(id=scene_id).first()
    alarm = patrol(scene, stale=timedelta(0)) if scene and scene.release.stable else None
    return _("The patrol still finds trouble: %(trouble)s") % {"trouble": alarm.message} if alarm else ""


def story_fault(story_id: UUID) -> str:
    story = StoredStory.objects.filter(id=story_id).first()
    if story and not story.release.stable:
        return _("The story “%(name)s” is still offline. Publish a mended version, or delete it.") % {
            "name": story.name
        }
    return ""


CHECKS: dict[str, Callable[[UUID], str]] = {
    Source.EVALUATION: task_fault,
    Source.PATROL: scene_fault,
    Source.STORY: story_fault,
}


def fault_of(ticket: Ticket) -> str:
    """Of its source, and of those of the tickets merged into it. Call it outside a transaction."""
    tickets = [ticket, *Ticket.objects.filter(merged_into=ticket)]
    return " ".join(filter(None, (CHECKS[each.source](each.source_id) for each in tickets if each.source_id)))
