from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from apps.accounts import audit
from apps.jobs.actions import enqueue
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.traces.retention import actions
from apps.traces.retention.models import Retention


@job("traces.expire", label=_("Delete old traces"))
def expire(run: Run) -> Result:
    organisation, deleted = run.job.organisation, 0
    days = actions.retention_of(organisation.id).days
    old = actions.older_than(days).count() if days else 0
    try:
        for count in actions.delete_expired(organisation.id):
            deleted += count
            run.progress(deleted / max(old, deleted, 1))
    finally:
        if deleted:
            audit.record(organisation, "trace.expire", organisation, deleted=deleted, days=days)
    return {"deleted": deleted, "kept": max(old - deleted, 0)}


@periodic("traces.expire", every=timedelta(days=1))
def expire_nightly() -> None:
    for retention in Retention.objects.filter(days__gt=0).select_related("organisation"):
        enqueue(expire(), retention.organisation)
