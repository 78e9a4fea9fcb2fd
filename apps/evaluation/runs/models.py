from datetime import time
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned
from apps.core.timetable import Timetable
from apps.evaluation.datasets.models import Dataset, Item
from apps.evaluation.runs.statistics import Share
from apps.jobs.models import Job
from apps.jobs.models import State as JobState
from apps.traces.models import Trace

ZONE, NIGHT = "Asia/Shanghai", time(3)
# The share of a run's cases that may be broken or skipped before its score stops speaking for the dataset.
MAX_UNSCORED = 0.2
# Stored in English, so that a script can name the task, and shown in the reader's language.
NIGHTLY = gettext_noop("Nightly regression")


class Method(models.TextChoices):
    GOLDEN = "golden", pgettext_lazy("method", "Golden set")
    RULES = "rules", pgettext_lazy("method", "Rules")
    AB = "ab", "A/B"


class Judge(models.TextChoices):
    CODE = "code", pgettext_lazy("judge", "Code")
    MODEL = "model", pgettext_lazy("judge", "Model")
    ANNOTATORS = "annotators", pgettext_lazy("judge", "Annotators")


class Cadence(models.TextChoices):
    MANUAL = "manual", _("Only when started")
    DAILY = "daily", _("Every day")
    WEEKLY = "weekly", _("Every week")


class State(models.TextChoices):
    RUNNING = "running", _("Running")
    WAITING = "waiting", _("Waiting for annotators")
    FINISHED = "finished", pgettext_lazy("run", "Finished")
    CANCELLED = "cancelled", _("Cancelled")
    FAILED = "failed", _("Failed")


class Outcome(models.TextChoices):
    PASSED = "passed", pgettext_lazy("outcome", "Passed")
    FAILED = "failed", pgettext_lazy("outcome", "Failed")
    WIN = "win", _("B is better")
    TIE = "tie", _("Tie")
    LOSS = "loss", _("A is better")
    # These three count neither for a score nor against it.
    BROKEN = "broken", _("The judge broke")
    SKIPPED = "skipped", _("Not scored")
    PENDING = "pending", _("Waiting for annotators")


GOOD, BAD = (Outcome.PASSED, Outcome.WIN, Outcome.TIE), (Outcome.FAILED, Outcome.LOSS)


class Change(models.TextChoices):
    BROKE = "broke", pgettext_lazy("case", "Broke")
    MENDED = "mended", pgettext_lazy("case", "Mended")


class Setup(Owned):
    """How to judge. A run copies it, so that editing a task changes no report."""

    method = models.CharField(max_length=10, choices=Method, default=Method.GOLDEN)
    judge = models.CharField(max_length=10, choices=Judge, default=Judge.CODE)
    # An `Expectation` that every case must meet, under the method `rules`.
    rules = models.JSONField(default=dict)
    rubric = models.TextField(blank=True)
    threshold = models.FloatField(null=True)
    # For cases that name no ad account. No foreign key: an account that is gone must not read as none.
    account_id = models.UUIDField(null=True)

    class Meta:
        abstract = True

    @property
    def is_paired(self) -> bool:
        return self.method == Method.AB


class Task(Setup):
    name = models.CharField(max_length=150)
    dataset = models.ForeignKey(Dataset, models.RESTRICT, related_name="+")
    # Where one of these three is None, each run takes what holds at its start.
    dataset_version = models.PositiveIntegerField(null=True)
    configuration = models.PositiveIntegerField(null=True)
    today = models.DateField(null=True)
    configuration_b = models.PositiveIntegerField(null=True)
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    cadence = models.CharField(max_length=10, choices=Cadence, default=Cadence.MANUAL)
    at = models.TimeField(default=NIGHT)
    weekday = models.PositiveSmallIntegerField(default=0)
    time_zone = models.CharField(max_length=64, default=ZONE)
    due_at = models.DateTimeField(null=True)

    last_run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return gettext(NIGHTLY) if self.name == NIGHTLY else self.name

    def get_absolute_url(self) -> str:
        return reverse("runs:task", args=[self.id])

    @property
    def timetable(self) -> Timetable:
        return Timetable(self.at, ZoneInfo(self.time_zone), self.weekday if self.cadence == Cadence.WEEKLY else None)


class Run(Setup):
    task = models.ForeignKey(Task, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    started_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    dataset_version = models.PositiveIntegerField()
    configuration = models.PositiveIntegerField()
    configuration_b = models.PositiveIntegerField(null=True)
    # The version in force at the start. The judge uses it, so that no version under test picks its own judge.
    in_force = models.PositiveIntegerField()
    # For cases that have no asker or date of their own.
    asker = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    today = models.DateField()
    total = models.PositiveIntegerField()

    # While it is `running`, the job knows more: read `state`.
    stage = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    # Set when it finishes: the results of each outcome, and the run that they are compared with.
    counts = models.JSONField(default=dict)
    score = models.FloatField(null=True)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "number"], name="one_run_a_number")]

    def __str__(self) -> str:
        return f"{self.task} #{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("runs:run", args=[self.id])

    @property
    def state(self) -> State:
        if self.stage == State.RUNNING and self.job and self.job.can_retry:
            return State.FAILED if self.job.state == JobState.FAILED else State.CANCELLED
        return State(self.stage)

    @property
    def is_active(self) -> bool:
        return self.state in (State.RUNNING, State.WAITING)

    @property
    def is_of_production(self) -> bool:
        """Whether it tried what advertisers get, and not a draft or a comparison."""
        return not self.is_paired and self.configuration == self.in_force

    @property
    def versions(self) -> str:
        return f"A v{self.configuration} · B v{self.configuration_b}" if self.is_paired else f"v{self.configuration}"

    @property
    def is_short(self) -> bool:
        return self.score is not None and self.threshold is not None and self.score < self.threshold

    @property
    def unscored(self) -> int:
        return sum(self.counts.get(outcome, 0) for outcome in (Outcome.BROKEN, Outcome.SKIPPED))

    @property
    def is_partial(self) -> bool:
        return self.unscored / self.total > MAX_UNSCORED

    @property
    def is_of_draft(self) -> bool:
        return not self.is_paired and not self.is_of_production

    @property
    def items(self) -> models.QuerySet[Item]:
        return self.task.dataset.versions.get(number=self.dataset_version).items

    @property
    def results(self) -> "models.QuerySet[Result]":
        return Result.objects.filter(run=self).defer("exhibit").order_by("position")

    @property
    def share(self) -> Share:
        return share_of(self.counts)


def share_of(counts: dict[str, int]) -> Share:
    """Under A/B it is B's share, and a tie counts half."""
    passed = counts.get(Outcome.PASSED, 0) + counts.get(Outcome.WIN, 0) + counts.get(Outcome.TIE, 0) / 2
    return Share(passed, sum(counts.get(outcome, 0) for outcome in (*GOOD, *BAD)))


class Result(Owned):
    """One case of a run. Its texts are masked, and outlive its traces."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+", db_index=False)
    # The dataset item's, which is the same in every version.
    key = models.UUIDField()
    position = models.PositiveIntegerField()
    question = models.TextField()
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(blank=True)
    judged_by = models.CharField(max_length=10, choices=Judge, default=Judge.CODE)
    # The model's name, or the annotator's.
    judge_name = models.CharField(max_length=200, blank=True)
    # What an annotator said of a case that a model judged. It does not change the score.
    second_opinion = models.CharField(max_length=10, choices=Outcome, blank=True)
    change = models.CharField(max_length=10, choices=Change, blank=True)

    answer = models.TextField(blank=True)
    scores = models.JSONField(default=list)
    trace = models.ForeignKey(Trace, models.SET_NULL, null=True, related_name="+")
    answer_b = models.TextField(blank=True)
    scores_b = models.JSONField(default=list)
    trace_b = models.ForeignKey(Trace, models.SET_NULL, null=True, related_name="+")
    # The frozen turns and what to judge them by, where annotators may be asked.
    exhibit = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "key"], name="one_result_a_case")]

    def __str__(self) -> str:
        return self.question[:80]

    def get_absolute_url(self) -> str:
        return reverse("runs:result", args=[self.id])
