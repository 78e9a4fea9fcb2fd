import random
from collections import Counter

import pytest
from django.db import transaction
from django_scopes import scope

from apps.search import index
from apps.search.bags import hashes_of
from apps.search.models import Embedder, Entry, Frequency, Group
from apps.search.terms import terms_of
from tests.search.conftest import Shelf


def test_only_new_texts_are_embedded(remote, shelf, stranger):
    made = shelf()
    assert made.put({"a": ["one", "two"], "b": "two"}).embedded == 2
    kept = Entry.objects.get(key=made.id("one")).id
    assert made.put({"a": ["one", "three"]}).embedded == 1
    assert Entry.objects.get(key=made.id("one")).id == kept
    assert shelf().put({"c": ["one", "two", "three"]}).embedded == 0
    assert made.put({"a": ["one", "three"]}, again=True).embedded == 2
    assert Entry.objects.get(collection=made.collection, key=made.id("one")).id != kept
    with scope(organisation=stranger.organisation):
        Embedder.objects.create(organisation=stranger.organisation, name="words", url=remote.base, in_use=True)
        assert Shelf(stranger.organisation).put({"a": "one"}).embedded == 1


def test_the_statistics_stay_exact_through_any_changes(shelf):
    pick, made, held = random.Random(2), shelf(), {}
    words = ["a", "b", "c", "预算", "…"]
    for _ in range(25):
        change = {
            name: list({" ".join(pick.choices(words, k=pick.randint(0, 3))) for _ in range(size)})
            for name, size in zip(pick.sample("pqrs", 2), pick.choices(range(4), k=2), strict=True)
        }
        made.put(change)
        index.remove(made.collection, [made.id(gone := pick.choice("pqrstuv"))])
        held = {name: texts for name, texts in (held | change).items() if texts and name != gone}

        items = [hashes_of(terms_of(text)).tolist() for texts in held.values() for text in texts]
        in_items = Counter(term for item in items for term in set(item))
        in_groups = Counter(term for texts in held.values() for term in set(hashes_of(terms_of(" ".join(texts)))))
        stored = Frequency.objects.values_list("term", "group_count", "item_count")
        assert set(stored) == {(term, in_groups[term], count) for term, count in in_items.items()}
        made.collection.refresh_from_db()
        totals = made.collection.group_count, made.collection.item_count, made.collection.length
        assert totals == (len(held), len(items), sum(map(len, items)))
        assert (Group.objects.count(), Entry.objects.count()) == totals[:2]
        assert set(made.groups("a", 50)) == {name for name, texts in held.items() if "a" in " ".join(texts)}


def test_storing_is_undone_with_the_callers_transaction(shelf):
    made = shelf({"a": "budget"})
    with pytest.raises(ZeroDivisionError), transaction.atomic():  # noqa: PT012
        made.put({"a": "bidding\0"})
        assert made.groups("bidding") == ["a"]
        raise ZeroDivisionError
    assert (made.groups("budget"), made.groups("bidding")) == (["a"], [])


def test_deleting_a_collection_deletes_its_rows_alone(shelf):
    gone, kept = shelf({"a": "budget"}), shelf({"a": "budget"})
    gone.collection.delete()
    for model in (Group, Entry, Frequency):
        assert list(model.objects.values_list("collection", flat=True)) == [kept.collection.id]
