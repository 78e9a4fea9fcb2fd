"""Near-duplicates. Finding a question's group takes a few look-ups in an index, however many cases there are."""

from collections.abc import Iterable
from typing import TypeVar
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from apps.core.rows import lock_name
from apps.core.unused import unused
from apps.evaluation.cases.likeness import alike, keys_of
from apps.evaluation.cases.models import Group, GroupKey

Item = TypeVar("Item")


def take_turns(name: str) -> None:
    """Until the transaction ends."""
    lock_name(f"cases:{name}")


def group_of(question: str) -> Group | None:
    """The question is masked. It is compared with a group's first only, so that a group cannot drift."""
    keys = keys_of(question)
    held = {each.key: each.group for each in GroupKey.objects.filter(key__in=keys).select_related("group")}
    groups = dict.fromkeys(held[key] for key in keys if key in held)
    return next((group for group in groups if alike(group.question, question)), None)


def join(organisation_id: UUID, question: str) -> Group:
    """Count one more case in the question's group, which may be new. Call it in a transaction."""
    if not (group := group_of(question)):
        take_turns(f"groups:{organisation_id}")
        group = group_of(question)
    if group and Group.objects.filter(id=group.id).update(count=F("count") + 1, last_at=timezone.now()):
        group.count += 1
        return group
    group = Group.objects.create(organisation_id=organisation_id, question=question, count=1)
    keys = [GroupKey(organisation_id=organisation_id, key=key, group=group) for key in keys_of(question)]
    GroupKey.objects.bulk_create(keys, ignore_conflicts=True)
    return group


def leave(group_id: UUID) -> None:
    group = Group.objects.filter(id=group_id)
    group.update(count=F("count") - 1)
    unused(group.filter(count=0), apart_from={"keys"}).delete()


def gathered(questions: Iterable[tuple[str, Item]]) -> list[list[Item]]:
    """The same grouping in memory, for questions that are no cases."""
    groups: list[tuple[str, list[Item]]] = []
    places: dict[int, int] = {}
    for question, item in questions:
        keys = keys_of(question)
        near = (groups[places[key]] for key in keys if key in places)
        if found := next((group for group in near if alike(group[0], question)), None):
            found[1].append(item)
            continue
        for key in keys:
            places.setdefault(key, len(groups))
        groups.append((question, [item]))
    return [items for _first, items in groups]
