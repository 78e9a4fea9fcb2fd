"""What other apps use of the index."""

from apps.accounts.models import Organisation
from apps.search.embedders import current_embedder, wait_for_model
from apps.search.models import Collection
from apps.search.query import Term
from apps.search.ranking import Found, Hit, search
from apps.search.storing import Item, Prepared, prepare, remove, store, stored_vectors

__all__ = [
    "Found",
    "Hit",
    "Item",
    "Prepared",
    "Term",
    "create_collection",
    "is_current",
    "prepare",
    "remove",
    "search",
    "store",
    "stored_vectors",
    "wait_for_model",
]


def create_collection(organisation: Organisation) -> Collection:
    return Collection.objects.create(organisation=organisation, embedder=current_embedder(organisation.id))


def is_current(collection: Collection) -> bool:
    return collection.embedder_id == current_embedder(collection.organisation_id).id
