from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_scopes import scope

from apps.accounts import audit
from apps.accounts.models import Member, Organisation
from apps.core.errors import Busy, Conflict
from apps.jobs.broker import send
from apps.jobs.models import UNFINISHED, Job, State
from apps.jobs.registry import Work

MAX_UNFINISHED = 500  # that one member has started


def enqueue(work: Work, starter: Member | Organisation, *, subject: str = "", link: str = "") -> Job:
    """Start a job when the current transaction commits. Work that no member asked for is the organisation's."""
    member = starter if isinstance(starter, Member) else None
    if member:
        check_room(member)
    job = Job.objects.create(
        organisation_id=member.organisation_id if member else starter.id,
        started_by=member,
        kind=work.kind,
        arguments=work.arguments,
        subject=subject,
        link=link,
        language=get_language() or settings.LANGUAGE_CODE,
    )
    transaction.on_commit(partial(send, job.id), robust=True)
    return job


def check_room(member: Member) -> None:
    """Jobs start in the order sent, so one member's backlog is everybody's wait."""
    with scope(organisation=member.organisation_id):
        if Job.objects.filter(started_by=member, state__in=UNFINISHED).count() >= MAX_UNFINISHED:
            raise Busy(
                _("You have %(limit)d unfinished jobs. Wait for some, or cancel them.") % {"limit": MAX_UNFINISHED}
            )


@transaction.atomic
def retry(member: Member, job: Job) -> None:
    stopped = Job.objects.filter(id=job.id, state__in=[State.FAILED, State.CANCELLED])
    if not stopped.update(
        state=State.QUEUED,
        tries=0,
        progress=0,
        error="",
        cancel_requested=False,
        lease=None,
        due_at=Now(),
        sent_at=Now(),
        finished_at=None,
    ):
        raise Conflict(_("Only a job that failed or was cancelled can be tried again."))
    job.refresh_from_db()
    audit.record(member, "job.retry", job)
    transaction.on_commit(partial(send, job.id), robust=True)


@transaction.atomic
def cancel(by: Member | Organisation, job: Job) -> None:
    """A waiting job is cancelled at once; a running one at its next report of progress, or when it tries to commit."""
    job.refresh_from_db(from_queryset=Job.objects.select_for_update())
    if job.finished:
        raise Conflict(_("The job has already finished."))
    job.cancel_requested = True
    if job.state == State.QUEUED:
        job.state, job.note, job.finished_at = State.CANCELLED, "", timezone.now()
    job.save(update_fields=["cancel_requested", "state", "note", "finished_at"])
    audit.record(by, "job.cancel", job)
