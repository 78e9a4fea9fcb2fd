"""What a worker does: run jobs, take back those that other workers dropped, and fire schedules."""

import logging
from datetime import timedelta
from threading import BoundedSemaphore
from uuid import UUID, uuid4

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils import translation
from django.utils.translation import gettext as _
from django_scopes import scope, scopes_disabled

from apps.accounts.notices import notify
from apps.core.errors import Problem
from apps.core.outages import DATABASE, is_outage, reraise_outage
from apps.core.text import storable
from apps.jobs.broker import send
from apps.jobs.models import Job, Schedule, State
from apps.jobs.registry import HANDLERS
from apps.jobs.reporting import reported
from apps.jobs.run import LEASE, Run, Stopped
from apps.jobs.schedule import PERIODIC

logger = logging.getLogger(__name__)

FIRST_BACK_OFF = timedelta(seconds=2)
RESEND_AFTER = timedelta(seconds=5)
SCHEDULE_BACK_OFF = timedelta(minutes=1)

SLOTS = BoundedSemaphore(settings.JOB_THREADS)


def take(job_id: UUID) -> None:
    """Run a job if there is room. If not, its row waits for the next job to end, or for a sweep and another worker."""
    if not SLOTS.acquire(blocking=False):
        return
    try:
        execute(job_id)
    finally:
        SLOTS.release()
    with scopes_disabled():
        waiting = Job.objects.filter(state=State.QUEUED, due_at__lte=Now()).order_by("due_at")
        if following := waiting.values_list("id", flat=True).first():
            send(following)


def execute(job_id: UUID) -> None:
    """Try a job once. A message that comes twice, early or after a cancel does nothing."""
    job = claim(job_id)
    if job is None:
        return
    run = Run(job)
    with reported(run), scope(organisation=job.organisation), translation.override(job.language), run.heartbeat():
        try:
            run.succeed(HANDLERS[job.kind].function(run, **job.arguments))
        except Stopped:
            # Earlier lines may tell of writes that were never committed.
            run.log(_("Cancelled. Unfinished changes were undone."))
            run.release(State.CANCELLED)
        except Problem as problem:
            run.log(str(problem))
            run.release(State.FAILED, error=storable(str(problem)))
        except Exception as fault:
            if is_outage(fault):
                connection.close()
                retry_or_fail(run, _("The connection to the database was lost while the job was running."))
                return
            logger.exception("Job %s (%s) failed on try %d", job.id, job.kind, job.tries)
            # The fault's own text may hold SQL or secrets, so it stays in the server's log.
            retry_or_fail(run, _("An internal error (%(name)s) stopped the job.") % {"name": type(fault).__name__})


@scopes_disabled()
def claim(job_id: UUID) -> Job | None:
    lease = uuid4()
    Job.objects.filter(id=job_id, state=State.QUEUED, due_at__lte=Now()).update(
        state=State.RUNNING, lease=lease, leased_until=Now() + LEASE, tries=F("tries") + 1, started_at=Now()
    )
    return Job.objects.select_related("organisation", "started_by").filter(id=job_id, lease=lease).first()


@transaction.atomic
def retry_or_fail(run: Run, reason: str) -> None:
    job = run.job
    run.log(reason)
    if Job.objects.select_for_update().filter(id=job.id).values_list("cancel_requested", flat=True).first():
        run.release(State.CANCELLED, lease=None)
    elif job.kind in HANDLERS and job.tries < HANDLERS[job.kind].tries:
        due_at = Now() + FIRST_BACK_OFF * 4 ** (job.tries - 1)
        run.release(State.QUEUED, lease=None, due_at=due_at, sent_at=None, progress=0, note=_("Waiting to try again"))
    elif run.release(State.FAILED, lease=None, error=reason) and job.started_by:
        # The tries took long enough for whoever started it to have left the page.
        notify(job.started_by, _("“%(job)s” failed. You can try it again.") % {"job": job}, job.get_absolute_url())


@scopes_disabled()
def sweep() -> None:
    """Take back the jobs of dead workers, and send every due job whose message is unsent or may be lost."""
    unlocked = Job.objects.select_for_update(skip_locked=True)
    with transaction.atomic():
        lapsed = unlocked.filter(state=State.RUNNING, leased_until__lt=Now())
        for job in () if DATABASE.is_just_back else lapsed:
            with translation.override(job.language):
                retry_or_fail(Run(job), _("The worker stopped while it was running the job."))
        unsent = Q(sent_at=None) | Q(sent_at__lt=Now() - RESEND_AFTER)
        waiting = unlocked.filter(unsent, state=State.QUEUED, due_at__lte=Now()).order_by("due_at")
        ids = list(waiting.values_list("id", flat=True))
        Job.objects.filter(id__in=ids).update(sent_at=Now())
    send(*ids)


@scopes_disabled()
def fire_schedules() -> None:
    Schedule.objects.bulk_create([Schedule(name=name) for name in PERIODIC], ignore_conflicts=True)
    due = Schedule.objects.select_for_update(skip_locked=True).filter(name__in=PERIODIC, due_at__lte=Now())
    # What a schedule enqueues commits together with its next due time.
    with transaction.atomic():
        for schedule in due.annotate(now=Now()):
            entry = PERIODIC[schedule.name]
            schedule.due_at = entry.next_after(schedule.now)
            try:
                with transaction.atomic():
                    entry.function()
            except Exception:
                reraise_outage()
                logger.exception("Periodic work %s failed", schedule.name)
                schedule.due_at = min(schedule.due_at, schedule.now + SCHEDULE_BACK_OFF)
            schedule.save()
