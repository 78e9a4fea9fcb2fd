from typing import Any, ClassVar, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_scopes import ScopedManager

from apps.accounts.models import Member, Organisation, Owned
from apps.core.fields import OrderedJSONField
from apps.traces.retention import models as _retention  # noqa: F401

TOKENS = models.F("prompt_tokens") + models.F("output_tokens")


class Status(models.TextChoices):
    SUCCESS = "success", _("Answered")
    UNSUPPORTED = "unsupported", _("Not answered")
    FAILED = "failed", _("Failed")
    STOPPED = "stopped", _("Stopped")
    WAITING = "waiting", _("Awaits confirmation")


class Route(models.TextChoices):
    WORKFLOW = "workflow", _("Workflow")
    STORY = "story", _("Story")
    POLICY = "policy", _("Policy")


class Origin(models.TextChoices):
    TURN = "turn", _("Question")
    CALL = "call", _("Direct call")
    EVALUATION = "evaluation", _("Replay")


class Rating(models.TextChoices):
    UP = "up", _("Helpful")
    DOWN = "down", _("Not helpful")


class Trace(Owned):  # type: ignore[django-manager-missing]
    """What one turn did, or one call of a tool outside a conversation."""

    origin = models.CharField(max_length=20, choices=Origin, default=Origin.TURN)
    member = models.ForeignKey(Member, models.CASCADE, related_name="traces")
    input = models.TextField()
    answer = models.TextField(blank=True)
    status = models.CharField(max_length=20, choices=Status)
    route = models.CharField(max_length=20, choices=Route, default=Route.WORKFLOW)
    # What a replay needs besides the question: the account, the date, the language and the conversation.
    context = models.JSONField(default=dict)
    versions = models.JSONField(default=dict)
    duration_ms = models.FloatField()
    # Of all its model calls. The cost is in whatever currency the endpoints' prices were given in.
    prompt_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    cost = models.FloatField(default=0)
    rating = models.CharField(max_length=4, choices=Rating, blank=True)

    # mypy cannot follow a reverse relation to a manager that django-scopes made.
    steps: "models.Manager[Step]"

    is_vast = True
    search_window = 50_000
    never_blank = ("used",)

    class Meta:
        indexes = [
            models.Index(fields=["organisation", "-created_at"], name="trace_newest"),
            # Each serves its filter and its sort in the list.
            *(
                models.Index(fields=["organisation", name, "created_at"], name=f"trace_by_{name}")
                for name in ("status", "route", "origin", "rating", "member", "duration_ms", "cost")
            ),
            models.Index("organisation", TOKENS, "created_at", name="trace_by_tokens"),
            models.Index(models.F("context__conversation_id"), name="trace_by_conversation"),
        ]

    def __str__(self) -> str:
        return self.input[:80]

    def get_absolute_url(self) -> str:
        return reverse("traces:detail", args=[self.id])

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.output_tokens

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        own = cls.objects.filter(member=member).exclude(origin=Origin.EVALUATION)
        return cls.objects.all() if member.is_operator else own


class Step(models.Model):
    class Kind(models.TextChoices):
        AGENT = "agent", _("Agent")
        PLANNER = "planner", _("Planner")
        TOOL = "tool", _("Tool")
        MODEL = "model", _("Model")
        GUARD = "guard", _("Guard")

    trace = models.ForeignKey(Trace, models.CASCADE, related_name="steps")
    number = models.PositiveSmallIntegerField()
    # The number of the step that this one ran inside.
    parent = models.PositiveSmallIntegerField(null=True)
    kind = models.CharField(max_length=20, choices=Kind)
    name = models.CharField(max_length=200)
    label = models.CharField(max_length=200)
    # In the order that a model saw it.
    input = OrderedJSONField(null=True)
    output = models.JSONField(null=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.SUCCESS)
    error = models.TextField(blank=True)
    started_ms = models.FloatField()
    duration_ms = models.FloatField(default=0)
    # Its trace's, so that an index finds a tool's calls of a period.
    created_at = models.DateTimeField(default=timezone.now)

    is_vast = True

    # Of a copy for the asker, which lacks the input and output.
    is_withheld = False

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="trace__organisation")

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["name", *fields], condition=models.Q(kind="tool"), name=name)
            for name, fields in {
                "step_of_tool": ["-id"],
                "call_by_time": ["created_at"],
                "call_by_status": ["status", "created_at"],
                "call_by_duration": ["duration_ms", "created_at"],
            }.items()
        ]

    @property
    def usage(self) -> dict[str, Any]:
        """Of a model's call: its tokens and their cost."""
        return self.output.get("usage", {}) if self.kind == self.Kind.MODEL and isinstance(self.output, dict) else {}


class Tally(models.Model):
    """Counts of one subject, from `start` and for `span`. See `apps.traces.tallies`."""

    class Span(models.TextChoices):
        MOMENT = "moment"
        HOUR = "hour"
        DAY = "day"

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="+", db_index=False)
    subject = models.TextField()
    start = models.DateTimeField()
    span = models.CharField(max_length=10, choices=Span, default=Span.MOMENT)
    counts = models.JSONField()

    objects: ClassVar[models.Manager[Self]] = ScopedManager(organisation="organisation")

    class Meta:
        indexes = [
            models.Index(fields=["organisation", "subject", "start"], name="tally_of_subject"),
            models.Index(fields=["span", "start"], name="tally_to_fold"),
        ]
