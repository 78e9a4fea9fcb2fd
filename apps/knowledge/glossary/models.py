from typing import Self

from django.contrib.postgres.expressions import ArraySubquery
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.accounts.models import Owned
from apps.knowledge.glossary.names import distinct

NAME_LENGTH, DEFINITION_LENGTH, MAX_ALIASES = 100, 1000, 20

# Of rows that come from a document: those that count, and those that an advertiser may learn from.
ONLINE = Q(document__offline=False)
PUBLIC = ONLINE & Q(document__source__staff_only=False)


class Term(Owned):
    """An extracted term is only a name, and says what its statements say. An edited one has words of its own."""

    name = models.CharField(max_length=NAME_LENGTH)
    # The name as it is compared.
    key = models.TextField()
    edited = models.BooleanField(default=False)
    own_aliases = ArrayField(models.CharField(max_length=NAME_LENGTH), default=list)
    own_definition = models.TextField(blank=True)
    staff_only = models.BooleanField(default=False)
    # A deleted term stays, so that extraction knows to leave its name alone.
    deleted = models.BooleanField(default=False)
    # The keys that it had before it was renamed. What documents say of them is still filed here.
    former = ArrayField(models.TextField(), default=list)
    # How its names begin, for finding candidates. A few too many do no harm.
    heads = ArrayField(models.TextField(), default=list)
    # When its names changed, until the documents indexed before then have been searched for them.
    unsought_since = models.DateTimeField(null=True)

    # From `described`.
    known_as: list[str]
    definition: str
    # From `browsing.terms`.
    is_public: bool

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "key"], name="one_term_a_name")]
        indexes = [GinIndex(fields=["heads"], name="term_heads", fastupdate=False)]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("glossary:term", args=[self.id])

    @property
    def aliases(self) -> list[str]:
        return distinct([self.name, *self.known_as])[1 : MAX_ALIASES + 1]

    @classmethod
    def described(cls, public: bool = False, offline: bool = False) -> models.QuerySet[Self]:
        """The terms in force, with aliases and definitions. Every read starts here.

        They are worked out in the query, so deleting or hiding a document or a source takes effect at once.
        `public` leaves out what is for staff only. `offline` adds what offline documents say, for keeping mentions.
        """
        said = Statement.objects.filter(PUBLIC if public else Q() if offline else ONLINE, term=OuterRef("pk"))
        aliases = said.filter(kind=Says.ALIAS).order_by("text").values("text").distinct()
        definitions = said.filter(kind=Says.DEFINITION).order_by("document__created_at", "document__key")
        own = Q(edited=True, staff_only=False) if public else Q(edited=True)
        terms = cls.objects.filter(own | Q(Exists(said), edited=False), deleted=False)
        return terms.annotate(  # type: ignore[return-value]
            known_as=Case(
                When(edited=True, then=F("own_aliases")),
                default=ArraySubquery(aliases),
                output_field=ArrayField(models.TextField()),
            ),
            definition=Case(
                When(edited=True, then=F("own_definition")),
                default=Coalesce(Subquery(definitions.values("text")[:1]), Value(""), output_field=models.TextField()),
            ),
        )


class Says(models.TextChoices):
    ALIAS = "alias", _("Alias")
    DEFINITION = "definition", _("Definition")
    NAME = "name", _("Name")


class Statement(Owned):
    """One thing that one document says of a term."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="statements")
    document = models.ForeignKey("knowledge.Document", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Says)
    text = models.TextField()


class Mention(Owned):
    term = models.ForeignKey(Term, models.CASCADE, related_name="mentions", db_index=False)
    document = models.ForeignKey("knowledge.Document", models.CASCADE, related_name="+")
    # The words around the first place where the document uses it.
    excerpt = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["term", "document"], name="one_mention_a_document")]


class Link(models.TextChoices):
    PART_OF = "part_of", pgettext_lazy("relation", "is part of")
    KIND_OF = "kind_of", pgettext_lazy("relation", "is a kind of")
    DEPENDS_ON = "depends_on", pgettext_lazy("relation", "depends on")
    REPLACES = "replaces", pgettext_lazy("relation", "replaces")
    RELATED = "related_to", pgettext_lazy("relation", "is related to")


class Relation(Owned):
    """A row for each document that states it. A row with no document is an operator's word, for it or against it."""

    subject = models.ForeignKey(Term, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, choices=Link)
    target = models.ForeignKey(Term, models.CASCADE, related_name="+")
    document = models.ForeignKey("knowledge.Document", models.CASCADE, null=True, related_name="+")
    denied = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.subject} {self.get_kind_display()} {self.target}"

    def alike(self) -> models.QuerySet["Relation"]:
        return Relation.objects.filter(subject=self.subject, kind=self.kind, target=self.target)

    @classmethod
    def in_force(cls) -> models.QuerySet[Self]:
        """One row for each relation: the operator's, if there is one."""
        denials = cls.objects.filter(
            denied=True, subject=OuterRef("subject"), kind=OuterRef("kind"), target=OuterRef("target")
        )
        terms = Term.described().values("id")
        return (
            cls.objects.filter(ONLINE | Q(document=None), ~Exists(denials), subject__in=terms, target__in=terms)
            .order_by("kind", "subject_id", "target_id", F("document_id").asc(nulls_first=True))
            .distinct("kind", "subject_id", "target_id")
        )
