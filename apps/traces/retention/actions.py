from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.unused import unused
from apps.traces.models import Trace
from apps.traces.retention.models import Retention

# Any other reference to a trace keeps it. These are its own parts, and its turn, which stays in the chat without it.
PARTS = {"steps", "story_runs", "turn"}
# Each gives the ids of traces that its app needs, but holds no foreign key to.
KEEPERS: list[Callable[[], Iterable[UUID]]] = []
BATCH = 1000


def retention_of(organisation_id: UUID) -> Retention:
    return Retention.objects.first() or Retention(organisation_id=organisation_id)


@transaction.atomic
def choose(by: Member, days: int) -> Retention:
    retention = Retention.objects.update_or_create(organisation=by.organisation, defaults={"days": days})[0]
    audit.record(by, "retention.change", by.organisation, days=days)
    return retention


def older_than(days: int) -> QuerySet[Trace]:
    return Trace.objects.filter(created_at__lt=timezone.now() - timedelta(days=days))


def delete_expired(organisation_id: UUID) -> Iterator[int]:
    """Gives the count of each batch. The setting is read for each, so that a change of mind stops the deletion."""
    kept = {each for keeper in KEEPERS for each in keeper()}
    after: dict[str, object] = {}
    while days := retention_of(organisation_id).days:
        expired = unused(older_than(days), PARTS).exclude(id__in=kept)
        with transaction.atomic():
            oldest = expired.filter(**after).order_by("created_at").select_for_update(skip_locked=True)
            rows = list(oldest.values_list("id", "created_at")[:BATCH])
            # Asked again under the locks: one may have become a case since the query began.
            deleted = expired.filter(id__in=[row[0] for row in rows]).only("id").delete()[1]
        if not rows:
            return
        after = {"created_at__gte": rows[-1][1]}
        yield deleted.get(Trace._meta.label, 0)
