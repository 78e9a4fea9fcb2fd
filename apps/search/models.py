from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex, OpClass
from django.db import models
from django.db.models.functions import Cast
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from pgvector.django import HalfVectorField, HnswIndex

from apps.accounts.models import Owned

# An HNSW index has one width. A vector is padded with zeros to the next of these, which changes no cosine.
WIDTHS = (384, 768, 1024, 1536, 2560, 4000)


class Embedder(Owned):
    """An embedding model: one that runs here, or with a `url` one behind an OpenAI-compatible endpoint."""

    name = models.CharField(max_length=500)
    url = models.CharField(max_length=500, blank=True)
    sealed_key = models.TextField(blank=True)
    # New collections are made with it.
    in_use = models.BooleanField(default=False)
    # It is in use as the installation's default, and gives way when that changes.
    by_default = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "name", "url"], name="one_embedder_a_name"),
            models.UniqueConstraint(
                fields=["organisation"], condition=models.Q(in_use=True), name="one_embedder_in_use"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Collection(Owned):
    """Items that are embedded by one model. Its row is locked while they change, which keeps the totals exact."""

    embedder = models.ForeignKey(Embedder, models.RESTRICT, related_name="collections")
    group_count = models.PositiveIntegerField(default=0)
    item_count = models.PositiveIntegerField(default=0)
    # The terms in all of its items, repeats included.
    length = models.PositiveBigIntegerField(default=0)


@receiver(pre_delete, sender=Collection)
def wait_for_writers(instance: Collection, **_: Any) -> None:
    """Django deletes the children first, and would miss those of a `store` that has yet to commit."""
    list(Collection._base_manager.filter(id=instance.id).select_for_update().values("id"))


# The tables below are written in bulk, and reached only through a collection, which is what the organisation owns.
# The collection's lock stands in for their foreign key constraints, which would be checked once for every row.


class Group(models.Model):
    """One document's items, with a `Bag` of all of their terms."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    key = models.UUIDField()
    item_count = models.PositiveIntegerField()
    length = models.PositiveIntegerField()
    bag = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "key"], name="one_group_a_key")]


class Entry(models.Model):
    """An item as it is stored."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_constraint=False)
    group = models.ForeignKey(Group, models.DO_NOTHING, related_name="+", db_constraint=False)
    key = models.UUIDField()
    # Of the embedder and the text, so that a vector can be used again.
    digest = models.UUIDField(db_index=True)
    # 0 until it has a vector, and until then `text` is kept.
    width = models.PositiveSmallIntegerField()
    vector = HalfVectorField(null=True)
    text = models.TextField(blank=True)
    # The hashes of its terms, salted by the collection, so that no collection reads another's postings.
    terms = ArrayField(models.IntegerField())

    class Meta:
        indexes = [
            GinIndex(fields=["terms"], name="entry_terms"),
            models.Index(fields=["collection", "id"], condition=models.Q(width=0), name="entry_without_vector"),
            *(
                HnswIndex(
                    OpClass(Cast("vector", HalfVectorField(dimensions=width)), name="halfvec_ip_ops"),
                    condition=models.Q(width=width),
                    name=f"entry_vector_{width}",
                )
                for width in WIDTHS
            ),
        ]


class Frequency(models.Model):
    """How many of a collection's groups and items have a term."""

    pk = models.CompositePrimaryKey("collection_id", "term")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    term = models.IntegerField()
    group_count = models.IntegerField()
    item_count = models.IntegerField()
