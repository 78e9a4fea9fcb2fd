"""No change here is audited, because operators read the audit log and a memory is private."""

import re
from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.locks import lock_member
from apps.accounts.models import Member
from apps.agents.memory.models import LONGEST, MOST, Memory
from apps.agents.memory.targets import target_in
from apps.core.errors import Conflict, Problem
from apps.core.text import fold, storable
from apps.search import index
from apps.search.models import Collection

CLAUSE_END = re.compile(r"[，;；。]\s*|[,.]\s+(?:and )?| and ")
HIGHEST_TARGET = 10**6


@transaction.atomic
def remember_all(member: Member, text: str) -> list[Memory]:
    """A target that the text begins with is kept apart, so that a later one can replace it."""
    first, *rest = CLAUSE_END.split(text.strip(), maxsplit=1)
    if rest and rest[0].strip() and target_in(first):
        return [remember(member, first), *remember_all(member, rest[0])]
    return [remember(member, text)]


@transaction.atomic
def remember(member: Member, text: str) -> Memory:
    text = " ".join(storable(text).split()).rstrip(".。!！,，;；")
    if not any(each.isalnum() for each in text):
        raise Problem(_("Say what to remember."))
    if len(text) > LONGEST:
        raise Problem(_("A memory can have at most %(limit)d characters.") % {"limit": LONGEST})
    target = target_in(text)
    if target and not 0 < target.value <= HIGHEST_TARGET:
        raise Problem(_("A target must be above 0, and at most a million."))
    # Two at once could both find room, or both replace one target.
    lock_member(member)
    held = list(Memory.visible_to(member))
    if same := next((each for each in held if fold(each.text) == fold(text)), None):
        return same
    replaced = [each for each in held if target and each.metric == target.metric]
    if len(held) - len(replaced) >= MOST:
        raise Conflict(_("I can remember at most %(limit)d things. Delete some first.") % {"limit": MOST})
    forget(replaced)
    stated = {"metric": target.metric, "target": target.value} if target else {}
    return Memory.objects.create(organisation=member.organisation, member=member, text=text, **stated)


@transaction.atomic
def forget(memories: Iterable[Memory]) -> None:
    """Its vector and its terms go too."""
    doomed = Memory.objects.filter(id__in=[each.id for each in memories])
    # Read again under a lock, since a turn may be indexing them.
    places = dict(doomed.select_for_update().order_by("id").values_list("id", "collection_id"))
    doomed.delete()
    for collection in Collection.objects.filter(id__in=[each for each in places.values() if each]):
        if Memory.objects.filter(collection=collection).exists():
            index.remove(collection, places)
        else:
            collection.delete()
