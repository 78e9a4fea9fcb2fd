from typing import Self

from django.contrib.postgres.fields import ArrayField
from django.db import models

from apps.accounts.models import Member, Owned
from apps.ads.models import Import
from apps.agents.models import Conversation, Turn


class Task(Owned):
    """Of the Agent Protocol. Its steps are the turns of one conversation."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    conversation = models.ForeignKey(Conversation, models.SET_NULL, null=True, related_name="+")
    input = models.TextField(blank=True)
    additional_input = models.JSONField(default=dict)

    # mypy cannot follow a reverse relation to a manager that django-scopes made.
    steps: "models.Manager[Step]"
    artifacts: "models.Manager[Artifact]"

    class Meta:
        ordering = ["created_at", "id"]

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.filter(member=member)


class Step(Owned):
    """It goes with its turn, and so with the conversation or the ad account whose figures it repeats."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="steps")
    turn = models.OneToOneField(Turn, models.CASCADE, related_name="+")
    input = models.TextField(blank=True)
    additional_input = models.JSONField(default=dict)
    output = models.TextField()
    additional_output = models.JSONField()

    artifacts: "models.Manager[Artifact]"

    class Meta:
        ordering = ["created_at", "id"]


class Artifact(Owned):
    task = models.ForeignKey(Task, models.CASCADE, related_name="artifacts")
    # The step that made it. An upload has none.
    step = models.ForeignKey(Step, models.CASCADE, null=True, related_name="artifacts")
    # Of an upload that is an ad report.
    source = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")
    file_name = models.CharField(max_length=255)
    relative_path = models.CharField(max_length=255, blank=True)
    data = models.BinaryField()

    class Meta:
        ordering = ["created_at", "id"]


class Exchange(Owned):
    """A chat completion that we gave. Its client names no conversation, and sends the messages back instead."""

    turn = models.OneToOneField(Turn, models.CASCADE, related_name="+")
    # Of the question and its answer, and of each pair that came before them, the latest last.
    digest = models.CharField(max_length=32, db_index=True)
    earlier = ArrayField(models.CharField(max_length=32))
    # How many pairs, this one included, were answered in its conversation. Any before those came from elsewhere.
    held = models.PositiveIntegerField()
