from collections.abc import Sequence
from functools import cached_property
from typing import Self

from django.db import models
from django.utils import timezone

from apps.accounts.models import Member, Owned
from apps.ads.models import AdAccount
from apps.cards.blocks import Card
from apps.core.replaying import is_replay
from apps.traces.models import Status, Trace


class Conversation(Owned):
    member = models.ForeignKey(Member, models.CASCADE, related_name="conversations")
    account = models.ForeignKey(AdAccount, models.SET_NULL, null=True, related_name="conversations")
    title = models.CharField(max_length=100)
    language = models.CharField(max_length=10, blank=True)
    updated_at = models.DateTimeField(default=timezone.now)
    # It lasts while a replay runs, and only that sees it.
    is_replay = models.BooleanField(default=is_replay)

    def __str__(self) -> str:
        return self.title

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        """A conversation is its member's alone; operators read turns through their traces."""
        return cls.objects.filter(member=member, is_replay=is_replay())


class Turn(Owned):
    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns")
    account = models.ForeignKey(AdAccount, models.CASCADE, null=True, related_name="turns")
    input = models.TextField()
    # The variable that this turn follows up, when it is not the last one.
    about = models.CharField(max_length=40, blank=True)
    # An `envelope.Action`, when the turn came from a card's form or buttons.
    action = models.JSONField(null=True)
    # Of a question asked again: when it was first asked. It follows up what was said before that.
    as_of = models.DateTimeField(null=True)
    # The version of the assistant's configuration to run on. None is the one in force.
    configuration = models.PositiveIntegerField(null=True)
    today = models.DateField()
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    card = models.JSONField(null=True)
    # The results of this turn by name, for later turns to point at.
    variables = models.JSONField(null=True)
    trace = models.OneToOneField(Trace, models.SET_NULL, null=True, related_name="turn")

    # Earlier questions and answers that a caller handed over with this turn. They are not stored.
    history: Sequence[tuple[str, str]] = ()
    # Set for a question that nobody is there to ask, which may change nothing.
    is_read_only = False
    # Set while it runs, and then kept in its trace.
    writes = False
    # The screenshots of a turn that is not saved yet.
    given_pictures: Sequence["Picture"] = ()

    class Meta:
        ordering = ["created_at"]

    def followed(self) -> models.QuerySet["Turn"]:
        """The turns that this one may lean on, the latest first."""
        turns = Turn.objects.filter(conversation=self.conversation).exclude(id=self.id).order_by("-created_at")
        return turns.filter(created_at__lt=self.as_of) if self.as_of else turns

    @cached_property
    def has_stored_pictures(self) -> bool:
        return self.pictures.exists()

    @property
    def answer(self) -> Card | None:
        return Card.model_validate(self.card) if self.card else None

    def note_write(self) -> None:
        self.writes = True

    @property
    def can_recur(self) -> bool:
        """It was answered, and asking it again would change nothing."""
        trace = self.trace
        return bool(trace and trace.status == Status.SUCCESS and not (self.action or trace.context.get("writes")))

    @property
    def quotes_documents(self) -> bool:
        return any(block["type"] == "quote" for block in (self.card or {}).get("blocks", ()))


class Picture(Owned):
    """A screenshot, which only its member sees. It has no turn while its question is being written."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    turn = models.ForeignKey(Turn, models.CASCADE, null=True, related_name="pictures")
    media_type = models.CharField(max_length=20)
    content = models.BinaryField()

    class Meta:
        ordering = ["created_at"]
