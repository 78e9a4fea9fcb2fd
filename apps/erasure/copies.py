"""Where a turn's words and figures were copied to, with no foreign key that would take the copy along."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from apps.accounts.models import AuditEntry, Notice
from apps.agents.models import Conversation, Turn
from apps.chat import events
from apps.chat.models import Event
from apps.erasure.purging import Purge, names_purged, purged
from apps.erasure.tickets import Tickets
from apps.evaluation.cases.models import Case, FrozenTurn, Group
from apps.evaluation.datasets.models import Dataset, DatasetVersion, Item
from apps.evaluation.labels.models import Contribution
from apps.evaluation.reviews.models import Review
from apps.evaluation.runs import finishing
from apps.evaluation.runs.models import Outcome, Result, Run, State
from apps.jobs.models import UNFINISHED, Job
from apps.outbox.models import Delivery
from apps.scenes.models import Recorded
from apps.scenes.patrol.models import Alarm
from apps.stories.evolution.models import Candidate
from apps.tools.models import RecallReport, Registration, Sample
from apps.tools.recall.changes import touch
from apps.traces.models import Trace

# What stands where words were taken out, in any language.
BLANK = "…"


@contextmanager
def following_copies(organisation_id: UUID, pulse: Callable[[], None]) -> Iterator["Copies"]:
    """One transaction. Whatever is purged in it takes its copies along, and what counted it is mended."""
    copies = Copies(Purge(pulse))
    with copies.purge.noting():
        yield copies
        copies.finish(organisation_id)


class Copies:
    def __init__(self, purge: Purge) -> None:
        self.purge, self.tickets = purge, Tickets()
        self.groups: set[UUID] = set()
        self.datasets: set[UUID] = set()
        self.runs: set[UUID] = set()
        self.tools: set[UUID] = set()
        self.frozen: set[UUID] = set()
        purge.before |= {
            Conversation: self.of_conversations,
            Turn: self.of_turns,
            Trace: self.of_traces,
            Case: self.of_cases,
            Item: self.of_items,
            Result: self.of_results,
            Sample: self.of_samples,
            Recorded: self.of_inputs,
        }

    def of_conversations(self, ids: list[UUID]) -> None:
        for each in Conversation.objects.filter(id__in=ids, lease__isnull=False).values_list("id", flat=True):
            events.wake(each)

    def of_turns(self, ids: list[UUID]) -> None:
        Event.objects.filter(turn__in=ids).update(label="")

    def of_traces(self, ids: list[UUID]) -> None:
        self.purge(Sample.objects.filter(trace__in=ids))

    def of_cases(self, ids: list[UUID]) -> None:
        for group_id, turn_ids in Case.objects.filter(id__in=ids).values_list("group", "turn_ids"):
            self.groups.add(group_id)
            self.frozen.update(turn_ids)
        self.tickets.lose(ids)
        self.purge(Item.objects.filter(Q(case__in=ids) | Q(key__in=ids)))
        given = Contribution.objects.filter(case__in=ids, tool=OuterRef("tool__name"), question=OuterRef("text"))
        self.purge(Sample.objects.filter(Exists(given)))

    def of_items(self, ids: list[UUID]) -> None:
        items = Item.objects.filter(id__in=ids)
        datasets = set(items.values_list("dataset", flat=True))
        self.datasets |= datasets
        runs = Run.objects.filter(task__dataset__in=datasets)
        # One that is under way has read its items already, and would store them again.
        Job.objects.filter(id__in=runs.values("job"), state__in=UNFINISHED).update(cancel_requested=True)
        # By key alone, since a task may have had another dataset then.
        self.purge(Result.objects.filter(key__in=items.values("key")))

    def of_results(self, ids: list[UUID]) -> None:
        self.runs.update(Result.objects.filter(id__in=ids).values_list("run", flat=True))

    def of_samples(self, ids: list[UUID]) -> None:
        for tool_id, key, text in Sample.objects.filter(id__in=ids).values_list("tool", "key", "text"):
            self.tools.add(tool_id)
            AuditEntry.objects.filter(target_id=str(tool_id), details__text=text).update(details={})
            self.purge(RecallReport.objects.filter(outcomes__has_any_keys=[str(key), key.hex]))

    def of_inputs(self, ids: list[UUID]) -> None:
        alarms = Alarm.objects.filter(recorded__in=ids)
        for scene_id, message in alarms.values_list("scene", "message"):
            self.tickets.lose_alarm(scene_id, message)
        alarms.update(message=BLANK)

    def finish(self, organisation_id: UUID) -> None:
        needed = Case.objects.filter(turn_ids__overlap=list(self.frozen)).values_list("turn_ids", flat=True)
        if spare := self.frozen.difference(*needed):
            self.purge(FrozenTurn.objects.filter(id__in=spare))
        self.purge(Review.objects.filter(subject_id__in=purged()))
        self.mend_groups()
        self.mend_datasets()
        self.mend_candidates()
        for run in Run.objects.filter(id__in=self.runs, stage=State.WAITING):
            finishing.lock(run)
            if run.stage == State.WAITING and not run.results.filter(outcome=Outcome.PENDING).exists():
                finishing.finish(run)
        for tool in Registration.objects.filter(id__in=self.tools):
            touch(tool)
        self.tickets.mend(organisation_id, self.purge)
        # In this order, since each may name the one before.
        self.purge(Delivery.objects.filter(subject_id__in=purged()))
        self.purge(Job.objects.filter(names_purged("arguments", "link")).exclude(kind__startswith="erasure."))
        self.purge(Notice.objects.filter(names_purged("url", "ask_again")))
        about = Q(names_purged("target_id")) | Q(account_id__in=purged())
        AuditEntry.objects.filter(about).update(target=BLANK, target_id="", details={}, account_id=None)

    def mend_groups(self) -> None:
        groups, cases = Group.objects.filter(id__in=self.groups), Case.objects.filter(group=OuterRef("id"))
        self.purge(groups.filter(~Exists(cases)))
        groups.update(
            question=Subquery(cases.order_by("created_at").values("masked_question")[:1]),
            count=Subquery(cases.values("group").annotate(count=Count("*")).values("count")),
        )

    def mend_datasets(self) -> None:
        lasting = Q(until=None) | Q(until__gt=OuterRef("number"))
        items = Item.objects.filter(lasting, dataset=OuterRef("dataset"), since__lte=OuterRef("number")).order_by()
        counted = Subquery(items.values("dataset").annotate(count=Count("*")).values("count"))
        versions = DatasetVersion.objects.filter(dataset__in=self.datasets)
        versions.update(count=Coalesce(counted, 0))
        latest = versions.filter(dataset=OuterRef("id"), number=OuterRef("number"))
        Dataset.objects.filter(id__in=self.datasets).update(
            count=Coalesce(Subquery(latest.values("count")), F("count"))
        )

    def mend_candidates(self) -> None:
        for candidate in Candidate.objects.filter(names_purged("replays")):
            left = Trace.objects.filter(id__in=candidate.trace_ids).values_list("id", flat=True)
            kept = set(map(str, left))
            candidate.replays = [each for each in candidate.replays if each["trace_id"] in kept]
            # One that was not admitted is made again from the cases that are left, if they are enough.
            if candidate.state != Candidate.State.LIVE:
                self.purge(Candidate.objects.filter(id=candidate.id))
            else:
                candidate.save(update_fields=["replays"])
