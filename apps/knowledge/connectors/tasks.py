"""Looking at every queue on each tick. These are plain Celery tasks: as jobs, empty looks would fill the list."""

from datetime import datetime, timedelta
from uuid import UUID

from celery import current_app, shared_task
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now
from django_scopes import scope, scopes_disabled

from apps.jobs.broker import IMPATIENT
from apps.jobs.schedule import periodic
from apps.knowledge.connectors.draining import drain
from apps.knowledge.connectors.queue import QUEUE
from apps.knowledge.models import Source

# One reader a queue keeps its messages in order. If that reader dies, or never gets its task, another follows.
LEASE = timedelta(seconds=30)


@periodic("knowledge.queues", every=timedelta(seconds=1))
def look_at_queues() -> None:
    due = Source.objects.filter(Q(queue_due_at=None) | Q(queue_due_at__lte=Now()), kind=QUEUE.kind)
    ids = list(due.select_for_update(skip_locked=True, no_key=True).values_list("id", flat=True))
    claimed = Source.objects.filter(id__in=ids)
    claimed.update(queue_due_at=Now() + LEASE)
    turns = [[str(source_id), str(lease)] for source_id, lease in claimed.values_list("id", "queue_due_at")]
    if turns:
        transaction.on_commit(lambda: _send(turns), robust=True)


def _send(turns: list[list[str]]) -> None:
    with current_app.connection_for_write(transport_options=IMPATIENT) as connection:
        for turn in turns:
            current_app.send_task("knowledge.drain", turn, connection=connection, retry=False, ignore_result=True)


@shared_task(name="knowledge.drain", ignore_result=True)
def drain_queue(source_id: str, lease: str) -> None:
    until = datetime.fromisoformat(lease)
    with scopes_disabled():
        source = Source.objects.select_related("organisation").filter(id=UUID(source_id), queue_due_at=until).first()
    if source:
        with scope(organisation=source.organisation):
            drain(source, until)
