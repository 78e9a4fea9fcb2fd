from django_scopes import scopes_disabled

from apps.jobs.models import Job, State
from apps.jobs.worker import execute


def run_jobs():
    """Stand in for the worker: try each waiting job once, oldest first, in this thread."""
    with scopes_disabled():
        waiting = list(Job.objects.filter(state=State.QUEUED).order_by("created_at").values_list("id", flat=True))
    for job_id in waiting:
        execute(job_id)
