from datetime import timedelta

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned, Role
from apps.core.fields import OrderedJSONField
from apps.core.text import localised
from apps.releases.models import Release
from apps.tools.credentials import Sealed
from apps.tools.providers.models import Provider
from apps.tools.recall.models import Mark, RecallReport, Shelf
from apps.tools.samples.models import Sample
from apps.tools.tool import BUILT_IN, Grants

__all__ = [
    "Confirmation",
    "Health",
    "Kind",
    "Mark",
    "Provider",
    "RecallReport",
    "Registration",
    "Sample",
    "Shelf",
    "State",
]


class Kind(models.TextChoices):
    BUILT_IN = "built_in", _("Built-in")
    HTTP = "http", "HTTP"
    RPC = "rpc", "JSON-RPC"
    MCP = "mcp", "MCP"
    PYTHON = "python", "Python"
    AGENT = "agent", _("Defined agent")
    AGENT_PROTOCOL = "agent_protocol", _("Remote agent")


class State(models.TextChoices):
    DRAFT = "draft", _("Draft")
    PUBLISHED = "published", _("Published")
    OFFLINE = "offline", _("Offline")


def askers() -> list[str]:
    return [Role.ADVERTISER, Role.OPERATOR]


class Registration(Owned):
    """A tool as one organisation has it. What it does is in its release's versions; who may use it is here."""

    name = models.CharField(max_length=64)
    # A built-in tool has none.
    release = models.OneToOneField(Release, models.CASCADE, null=True, related_name="+")
    tags = ArrayField(models.TextField(), default=list)
    roles = ArrayField(models.TextField(), default=askers)
    member_ids = ArrayField(models.UUIDField(), default=list)
    secrets = models.JSONField(default=dict)
    provider = models.ForeignKey(Provider, models.SET_NULL, null=True, related_name="tools")
    # What its provider knows it by: "GET /pets/{id}", or an MCP tool's name.
    operation = models.TextField(blank=True)

    # Copied from the version in force, or else the latest, for lists and for recall.
    kind = models.CharField(max_length=20, choices=Kind)
    state = models.CharField(max_length=20, choices=State, default=State.DRAFT)
    label = models.CharField(max_length=100, blank=True)
    description = models.TextField(blank=True)
    calls = ArrayField(models.TextField(), default=list)
    writes_itself = models.BooleanField(default=False)
    # Itself, or through the tools that it may call.
    writes = models.BooleanField(default=False)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "name"], name="one_tool_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tools:tool", args=[self.id])

    @property
    def shown_label(self) -> str:
        """In the reader's language."""
        built_in = BUILT_IN.get(self.name) if self.kind == Kind.BUILT_IN else None
        return built_in.shown_label if built_in else localised(self.label)

    @property
    def name_and_label(self) -> str:
        return f"{self.name} · {self.shown_label}" if self.label else self.name

    @property
    def grants(self) -> Grants:
        return Grants(self.tags, self.roles, self.member_ids)

    @property
    def sealed(self) -> Sealed:
        """Its own secrets, over those of the import that it came from."""
        return {**(self.provider.secrets if self.provider else {}), **self.secrets}


class Health(Owned):
    """The rate limit and the breaker of one version, which every process shares. Times are the database's."""

    tool = models.ForeignKey(Registration, models.CASCADE, related_name="health", db_index=False)
    version = models.PositiveIntegerField()
    minute_began = models.DateTimeField()
    calls = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)  # in a row
    resting_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tool", "version"], name="one_health_a_version")]


class Confirmation(Owned):
    """A write that waits for its asker's word."""

    LIFETIME = timedelta(hours=1)

    class State(models.TextChoices):
        PENDING = "pending", _("Awaits confirmation")
        RUNNING = "running", _("Sent")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")
        EXPIRED = "expired", _("Expired")

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    tool = models.CharField(max_length=64)
    arguments = OrderedJSONField()
    state = models.CharField(max_length=20, choices=State, default=State.PENDING)
    # A `calling.Standstill`: all that is needed to go on from where the work stopped.
    standstill = OrderedJSONField()

    def __str__(self) -> str:
        return self.tool

    @property
    def present_state(self) -> State:
        lapsed = self.state == self.State.PENDING and self.created_at + self.LIFETIME < timezone.now()
        return self.State.EXPIRED if lapsed else self.State(self.state)
