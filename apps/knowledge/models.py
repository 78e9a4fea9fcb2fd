import hashlib
from typing import Self

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex, HashIndex
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Member, Owned, Role
from apps.core.text import fold
from apps.core.wordings import unless_renamed
from apps.jobs.models import Job
from apps.knowledge.connectors import CONNECTORS
from apps.knowledge.connectors.base import Connector
from apps.knowledge.glossary.models import Term  # noqa: F401
from apps.search.models import Collection

KEY_LENGTH, TITLE_LENGTH, TAG_LENGTH = 500, 300, 50
OWN_SOURCES = {"help": _("Advertising help"), "answers": _("Added answers")}
DEFAULT_SCENARIO = _("Default")


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def asked_as(question: str) -> str:
    """Its letters and digits alone."""
    return "".join(character for character in fold(question) if character.isalnum())


class Source(Owned):
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=20)
    settings = models.JSONField(default=dict)
    # The connector's secret settings, as encrypted JSON.
    sealed = models.TextField(blank=True)
    staff_only = models.BooleanField(default=False)
    # A `Pipeline`. The passages in force were made by `built_with`, until a rebuild has caught up.
    pipeline = models.JSONField(default=dict)
    built_with = models.JSONField(default=dict)
    # The index in force. A rebuild fills `next_collection` beside it, and then takes its place.
    collection = models.ForeignKey(Collection, models.RESTRICT, related_name="+")
    next_collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")
    sync_minutes = models.PositiveIntegerField(null=True, blank=True)
    next_sync_at = models.DateTimeField(null=True)
    synced_at = models.DateTimeField(null=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # For a message queue: when it may next be looked at, and a `QueueStatus`.
    queue_due_at = models.DateTimeField(null=True)
    queue_status = models.JSONField(default=dict)
    # Set on the sources that the product makes itself, so that each is made once.
    role = models.CharField(max_length=20, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "role"], condition=~models.Q(role=""), name="one_source_a_role"
            )
        ]

    def __str__(self) -> str:
        return unless_renamed(self.name, OWN_SOURCES[self.role]) if self.role in OWN_SOURCES else self.name

    def get_absolute_url(self) -> str:
        return reverse("knowledge:source", args=[self.id])

    @property
    def connector(self) -> Connector:
        return CONNECTORS[self.kind]

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.objects.filter(staff_only=False) if member.role == Role.ADVERTISER else cls.objects.all()


class DocumentState(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    READY = "ready", _("Searchable")
    FAILED = "failed", _("Failed")


class Document(Owned):
    source = models.ForeignKey(Source, models.CASCADE, related_name="documents")
    key = models.CharField(max_length=KEY_LENGTH)
    title = models.CharField(max_length=TITLE_LENGTH)
    url = models.TextField(blank=True)
    tags = ArrayField(models.TextField(), default=list)
    # Markdown as the source gave it, before cleaning and corrections.
    text = models.TextField(blank=True)
    # The source's mark of its last change.
    version = models.TextField(blank=True)
    # The name of the upload that it was read from.
    archive = models.CharField(max_length=KEY_LENGTH, blank=True)
    abstract = models.TextField(blank=True)
    # Its headings, as [level, text].
    outline = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=DocumentState, default=DocumentState.WAITING)
    # Why its latest version could not be read. An earlier one may still be searchable.
    error = models.TextField(blank=True)
    offline = models.BooleanField(default=False)
    # Counts every change that its passages depend on, so that indexing can tell whether it was overtaken.
    revision = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_document_a_key")]
        indexes = [GinIndex(fields=["tags"], name="document_tags", fastupdate=False)]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("knowledge:document", args=[self.id])


class Upload(Owned):
    """A file as it was uploaded, kept so that it can be read again."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=KEY_LENGTH)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="one_upload_a_name")]


class Correction(Owned):
    """An operator's change to one passage. It outlives the passage, and is applied whenever the document is indexed."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="corrections")
    original = models.TextField()
    anchor = models.TextField(blank=True)
    # Blank leaves the text, or the question, as it is.
    text = models.TextField(blank=True)
    question = models.TextField(blank=True)
    offline = models.BooleanField(default=False)
    # The source no longer has the words that it changed.
    lapsed = models.BooleanField(default=False)
    made_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")


class WrittenPoint(Owned):
    """A model's question and answer. It is indexed for as long as a passage of its document bears it out."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="written_points")
    question = models.TextField()
    answer = models.TextField()
    # The document's words that it rests on.
    quote = models.TextField()

    @classmethod
    def corrected(cls) -> models.Exists:
        """A condition on corrections: that one was made to a model's point, and not to the document's own words."""
        outer = models.OuterRef
        points = cls.objects.filter(document=outer("document"), question=outer("anchor"), answer=outer("original"))
        return models.Exists(points)


class Passage(Owned):
    """A chunk of a document, or with a `question` a knowledge point. Its id is also its item's key in the index."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="passages")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    # The headings above it, outermost first.
    heading = models.TextField(blank=True)
    question = models.TextField(blank=True)
    # For exact recall: its question, or if it comes first its document's title.
    asked_as = models.TextField(blank=True)
    text = models.TextField()
    # Before any correction.
    original = models.TextField()
    # The question or heading that the source has it under. Many questions may have the answer "Yes."
    anchor = models.TextField(blank=True)
    offline = models.BooleanField(default=False)
    correction = models.ForeignKey(Correction, models.SET_NULL, null=True, related_name="passages")
    # Of a model-written point, the passage that bears it out.
    written_from = models.UUIDField(null=True)

    class Meta:
        indexes = [HashIndex(fields=["asked_as"], condition=~models.Q(asked_as=""), name="passage_asked_as")]

    def __str__(self) -> str:
        return (self.question or self.text)[:60]

    @classmethod
    def in_force(cls) -> models.QuerySet[Self]:
        """Without those of a rebuild that has not finished."""
        return cls.objects.filter(collection=models.F("document__source__collection"))

    @classmethod
    def text_of(cls, document: Document) -> models.QuerySet[Self]:
        """The document as a reader sees it: corrected, and with nothing that a model wrote."""
        return cls.in_force().filter(document=document, offline=False, written_from=None).order_by("position")


class Scenario(Owned):
    """A set of sources, and how they are searched. Chat searches the default one."""

    name = models.CharField(max_length=100)
    is_default = models.BooleanField(default=False)
    sources = models.ManyToManyField(Source, related_name="scenarios", blank=True)
    # A `Retrieval`.
    retrieval = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organisation"], condition=models.Q(is_default=True), name="one_default_scenario"
            )
        ]

    def __str__(self) -> str:
        return unless_renamed(self.name, DEFAULT_SCENARIO)

    def get_absolute_url(self) -> str:
        return reverse("knowledge:scenario", args=[self.id])
