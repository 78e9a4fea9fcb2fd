"""Keeps a bounded sample of each scene's live inputs, for the gate and the patrol to replay."""

import json
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic
from uuid import UUID

from django.utils import timezone
from pydantic import JsonValue

from apps.scenes.failures import Failure
from apps.scenes.models import Recorded
from apps.scenes.shapes import digest, outline, within, without_secrets

# Inputs that failed have room of their own, so no amount of good traffic pushes one out.
MAX_GOOD, MAX_FAILED = 50, 200
GOOD_BYTES, FAILED_BYTES = 32 * 2**10, 256 * 2**10
# Of the good inputs of one shape, a process records so many in a period.
BURST, PERIOD_SECONDS = 5, 60


@dataclass(frozen=True)
class Whose:
    member_id: UUID
    account_id: UUID | None = None


@dataclass
class Allowance:
    began: float = field(default_factory=monotonic)
    taken: int = 0

    def take(self) -> bool:
        if monotonic() - self.began > PERIOD_SECONDS:
            self.began, self.taken = monotonic(), 0
        self.taken += 1
        return self.taken <= BURST


@lru_cache(maxsize=4096)
def _allowance(_scene_id: UUID, _shape: str) -> Allowance:
    return Allowance()


def record(
    organisation_id: UUID,
    scene_id: UUID,
    data: JsonValue,
    failure: Failure | None = None,
    version: int | None = None,
    whose: Whose | None = None,
) -> None:
    """`failure` is that of `version`."""
    shape = digest(outline(data))
    if not failure and not _allowance(scene_id, shape).take():
        return
    clean = without_secrets(data)
    try:
        kept = within(clean, FAILED_BYTES if failure else GOOD_BYTES)
    except OverflowError:
        return
    row = Recorded(
        organisation_id=organisation_id,
        scene_id=scene_id,
        input=kept,
        digest=digest(json.dumps(kept)),
        shape=shape,
        seen_at=timezone.now(),
    )
    updated = ["seen_at"]
    if whose:
        row.member_id, row.account_id = whose.member_id, whose.account_id
        updated += ["member_id", "account_id"]
    if failure:
        # A message may quote the value that it failed on.
        row.cause, row.message, row.failed_version = failure.cause, failure.message if clean == data else "", version
        updated += ["cause", "message", "failed_version"]
    Recorded.objects.bulk_create([row], update_conflicts=True, update_fields=updated, unique_fields=["scene", "digest"])
    _trim(scene_id, bool(failure))


def _trim(scene_id: UUID, failed: bool) -> None:
    """What goes is the oldest of the commonest sort, so a rare shape or cause stays."""
    rows = Recorded.objects.filter(scene=scene_id)
    rows = rows.exclude(cause="") if failed else rows.filter(cause="")
    held = list(rows.order_by("-seen_at").values_list("id", "shape", "cause"))
    counts, places = Counter[tuple[str, str]](), {}
    for row_id, shape, cause in held:
        counts[shape, cause] += 1
        places[row_id] = counts[shape, cause]
    if surplus := sorted(places, key=places.__getitem__)[MAX_FAILED if failed else MAX_GOOD :]:
        rows.filter(id__in=surplus).delete()
