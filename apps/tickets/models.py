from datetime import time, timedelta
from typing import Any, Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Count, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from apps.accounts.models import Member, Organisation, Owned
from apps.core.wordings import for_reader


class Kind(models.TextChoices):
    FAULT = "fault", pgettext_lazy("ticket", "Fault")
    REQUEST = "request", pgettext_lazy("ticket", "Request")


class State(models.TextChoices):
    # A request begins as proposed, and is open once the weekly review accepts it. A fault begins as open.
    PROPOSED = "proposed", pgettext_lazy("ticket", "To be reviewed")
    DEFERRED = "deferred", pgettext_lazy("ticket", "Deferred")
    OPEN = "open", pgettext_lazy("ticket", "Open")
    IN_PROGRESS = "in_progress", pgettext_lazy("ticket", "In progress")
    JUDGING = "judging", pgettext_lazy("ticket", "With an annotator")
    RESOLVED = "resolved", pgettext_lazy("ticket", "Resolved")
    DECLINED = "declined", pgettext_lazy("ticket", "Declined")
    MERGED = "merged", pgettext_lazy("ticket", "Merged")
    CANCELLED = "cancelled", pgettext_lazy("ticket", "Cancelled")


WORKED_ON = (State.OPEN, State.IN_PROGRESS, State.JUDGING)
UNDECIDED = (State.PROPOSED, State.DEFERRED)
UNFINISHED = (*UNDECIDED, *WORKED_ON)


class Priority(models.IntegerChoices):
    LOW = 1, pgettext_lazy("priority", "Low")
    NORMAL = 2, pgettext_lazy("priority", "Normal")
    HIGH = 3, pgettext_lazy("priority", "High")
    URGENT = 4, pgettext_lazy("priority", "Urgent")


class Source(models.TextChoices):
    LABEL = "label", pgettext_lazy("ticket", "A label")
    HAND = "hand", pgettext_lazy("ticket", "By hand")
    EVALUATION = "evaluation", pgettext_lazy("ticket", "A failed evaluation")
    PATROL = "patrol", pgettext_lazy("ticket", "A card patrol")
    STORY = "story", pgettext_lazy("ticket", "A withdrawn story")


class Ticket(Owned):
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=20, choices=State)
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.NORMAL)
    # Masked, as are comments and reasons: they go into digests.
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    source = models.CharField(max_length=20, choices=Source)
    # The evaluation task, scene or story, and its page.
    source_id = models.UUIDField(null=True)
    source_url = models.TextField(blank=True)

    # When the clock started: at opening, acceptance or reopening. The deadline follows the priority unless set by hand.
    started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)
    is_deadline_fixed = models.BooleanField(default=False)
    reminded_at = models.DateTimeField(null=True)
    escalated_at = models.DateTimeField(null=True)
    deferred_until = models.DateTimeField(null=True)

    updated_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    override_reason = models.TextField(blank=True)
    reopenings = models.PositiveIntegerField(default=0)
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    # Of distinct people. `ledger.save` counts them again.
    asker_count = models.PositiveIntegerField(default=0, editable=False)
    # Only on the rows of `counted`.
    case_count: int

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "number"], name="ticket_number"),
            models.UniqueConstraint(
                fields=["source_id"], condition=Q(state__in=UNFINISHED), name="one_ticket_a_source"
            ),
        ]
        indexes = [
            models.Index(fields=["organisation", "state"], name="ticket_state"),
            models.Index(fields=["deadline"], condition=Q(state__in=WORKED_ON), name="ticket_due"),
            models.Index(
                fields=["organisation", "-asker_count", "number"],
                condition=Q(kind=Kind.REQUEST, state=State.PROPOSED),
                name="ticket_wanted",
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.number} {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("tickets:detail", args=[self.id])

    @classmethod
    def counted(cls) -> models.QuerySet[Any]:
        """With `case_count`."""
        # A subquery, which runs only for the page shown. A join would count the links of every ticket first.
        links = Link.objects.filter(ticket=OuterRef("pk")).values("ticket").annotate(count=Count("*"))
        count = Coalesce(Subquery(links.values("count")), 0)
        counted: models.QuerySet[Any] = cls.objects.select_related("owner").annotate(case_count=count)
        return counted

    @classmethod
    def ranked_requests(cls) -> models.QuerySet[Self]:
        """What the weekly review looks at, the most wanted first, and of those the oldest."""
        waiting = cls.counted().filter(kind=Kind.REQUEST, state=State.PROPOSED)
        return waiting.order_by("-asker_count", "number")

    @property
    def is_finished(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def is_overdue(self) -> bool:
        return self.state in WORKED_ON and self.deadline is not None and self.deadline < timezone.now()

    @property
    def met_deadline(self) -> bool | None:
        if self.state != State.RESOLVED or not (self.deadline and self.closed_at):
            return None
        return self.closed_at <= self.deadline


class Link(Owned):
    """A case of a ticket."""

    class How(models.TextChoices):
        LABEL = "label", pgettext_lazy("linked", "By its label")
        ALIKE = "alike", pgettext_lazy("linked", "Asked the same")
        HAND = "hand", pgettext_lazy("linked", "By hand")
        SOURCE = "source", pgettext_lazy("linked", "Counted against the story")

    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="links")
    case = models.ForeignKey("evaluation.Case", models.CASCADE, related_name="+")
    asker = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    how = models.CharField(max_length=10, choices=How)
    # An `Expectation`, from the case's label.
    expectation = models.JSONField(default=dict)
    # None if it was overridden and has not passed since, so that the regression run does not reopen the ticket for it.
    passed_at = models.DateTimeField(null=True)
    told_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ticket", "case"], name="one_link_a_case")]


class Comment(Owned):
    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="comments")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()

    class Meta:
        ordering = ["created_at"]


class Event(Owned):
    """A line of a ticket's history. `text` words it in the reader's language; with no actor, the system acted."""

    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="history")
    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    verb = models.CharField(max_length=30)
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["created_at"]

    @property
    def text(self) -> str:
        from apps.tickets.history import words_of

        return words_of(self)


class Attempt(Owned):
    """One try at resolving a ticket, with a replay of each of its cases."""

    class Outcome(models.TextChoices):
        RUNNING = "running", pgettext_lazy("attempt", "Replaying")
        JUDGING = "judging", pgettext_lazy("ticket", "With an annotator")
        REFUSED = "refused", pgettext_lazy("attempt", "Still failing")
        RESOLVED = "resolved", pgettext_lazy("ticket", "Resolved")
        OVERRIDDEN = "overridden", pgettext_lazy("attempt", "Overridden")
        DROPPED = "dropped", pgettext_lazy("attempt", "Overtaken")

    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="attempts")
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    outcome = models.CharField(max_length=20, choices=Outcome, default=Outcome.RUNNING)
    override_reason = models.TextField(blank=True)
    # What is still wrong with the task, card or story that opened the ticket.
    source_fault = models.TextField(blank=True)
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-created_at"]


class Replay(Owned):
    class Outcome(models.TextChoices):
        PASSED = "passed", pgettext_lazy("replay", "Passed")
        FAILED = "failed", pgettext_lazy("replay", "Failed")
        JUDGING = "judging", pgettext_lazy("ticket", "With an annotator")
        UNJUDGED = "unjudged", pgettext_lazy("replay", "Not judged")
        # Its asker or account is gone, so it says nothing either way.
        SKIPPED = "skipped", pgettext_lazy("replay", "Could not be replayed")

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="replays")
    case = models.ForeignKey("evaluation.Case", models.CASCADE, related_name="+")
    expectation = models.JSONField(default=dict)
    outcome = models.CharField(max_length=10, choices=Outcome)
    # These three are masked.
    question = models.TextField()
    answer = models.TextField(blank=True)
    reasons = models.JSONField(default=dict)
    # It came to a change that needs no confirmation, and was stopped there.
    was_held_back = models.BooleanField(default=False)
    trace = models.ForeignKey("traces.Trace", models.SET_NULL, null=True, related_name="+")
    # The ad data that it was replayed on, which the regression set keeps.
    recording = models.ForeignKey("ads.Recording", models.SET_NULL, null=True, related_name="+")
    # The masked answer as drawn, kept until its case is replayed again.
    frozen = models.JSONField(null=True)
    review_id = models.UUIDField(null=True, db_index=True)

    class Meta:
        ordering = ["created_at"]

    @property
    def reason(self) -> str:
        return for_reader(self.reasons)


class Rules(models.Model):
    """An organisation's settings for tickets. Every write to its tickets holds this row's lock, briefly."""

    organisation = models.OneToOneField(Organisation, models.CASCADE, primary_key=True, related_name="+")
    last_number = models.PositiveIntegerField(default=0)

    urgent_hours = models.PositiveIntegerField(default=4)
    high_hours = models.PositiveIntegerField(default=8)
    normal_hours = models.PositiveIntegerField(default=24)
    low_hours = models.PositiveIntegerField(default=72)
    request_days = models.PositiveIntegerField(default=14)
    remind_hours = models.PositiveIntegerField(default=2)
    escalate_hours = models.PositiveIntegerField(default=0)
    default_owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    escalate_to = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    regression_task = models.ForeignKey("evaluation.Task", models.SET_NULL, null=True, related_name="+")

    from_evaluations = models.BooleanField(default=True)
    from_patrols = models.BooleanField(default=True)
    from_stories = models.BooleanField(default=True)

    time_zone = models.CharField(max_length=64, default="Asia/Shanghai")
    digest_at = models.TimeField(default=time(9))
    review_weekday = models.PositiveSmallIntegerField(default=0)
    # No digest is made up for a time before this.
    since = models.DateTimeField(default=timezone.now)
    last_daily = models.DateField(null=True)
    last_weekly = models.DateField(null=True)

    def __str__(self) -> str:
        return str(self.organisation)

    @classmethod
    def of(cls, organisation_id: object) -> Self:
        return cls.objects.get_or_create(organisation_id=organisation_id)[0]

    def time_for(self, ticket: Ticket) -> timedelta:
        if ticket.kind == Kind.REQUEST:
            return timedelta(days=self.request_days)
        return timedelta(hours=getattr(self, f"{Priority(ticket.priority).name.lower()}_hours"))


class Subscription(Owned):
    """What an operator wants to hear. Without a row, both digests come as notices."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    daily = models.BooleanField(default=True)
    weekly = models.BooleanField(default=True)
    # Digests, reminders and escalations go to these too.
    channels = models.ManyToManyField("outbox.Channel", related_name="+")
