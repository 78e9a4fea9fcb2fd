from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

from apps.accounts.models import Owned
from apps.ads.models import Import
from apps.agents.models import Conversation, Turn

LEASE_TIME = timedelta(seconds=12)


class Upload(Owned):
    """A report that was dropped into a conversation."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="uploads")
    source = models.OneToOneField(Import, models.CASCADE, related_name="+")
    # The name that it gave to its account, if it did.
    account_name = models.CharField(max_length=100, blank=True)


class Event(Owned):
    """One change to a conversation. A page that knows its last number can always be brought up to date."""

    class Kind(models.TextChoices):
        ASKED = "asked"
        STEP = "step"
        SAID = "said"
        ENDED = "ended"
        INTERRUPTED = "interrupted"
        UPLOADED = "uploaded"
        MOVED = "moved"
        RENAMED = "renamed"

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    # An event outlives its subject, which goes with its ad account, so that no number is used twice.
    turn = models.ForeignKey(Turn, models.SET_NULL, null=True, related_name="events")
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="events")
    # Of a step, its name. Of `said`, the answer's next words.
    label = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["conversation", "number"], name="one_event_a_number")]


class Lease(Owned):
    """Says that a thread of some web process is answering a conversation's questions, one after another."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, related_name="lease")
    # By the database's clock, the only one that all machines share.
    renewed_at = models.DateTimeField(db_default=Now())
