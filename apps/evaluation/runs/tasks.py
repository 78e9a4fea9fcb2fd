"""Starting the tasks that have a schedule."""

from datetime import timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django_scopes import scope

from apps.accounts import notices
from apps.core.errors import Problem
from apps.evaluation.runs.actions import start_run
from apps.evaluation.runs.models import Task
from apps.jobs.schedule import periodic


@periodic("evaluation.due", every=timedelta(seconds=30))
def start_due() -> None:
    now = timezone.now()
    for task in Task.objects.filter(due_at__lte=now).select_related("organisation", "owner", "last_run__job"):
        # Whoever moves the row on from what they read is the one to start it.
        moved = Task.objects.filter(id=task.id, due_at=task.due_at).update(due_at=task.timetable.next_after(now, None))
        if moved and not (task.last_run and task.last_run.is_active):
            with scope(organisation=task.organisation):
                start_or_tell(task)


def start_or_tell(task: Task) -> None:
    with translation.override(notices.language_of(task.owner) if task.owner else translation.get_language()):
        try:
            start_run(task.organisation, task)
        except Problem as problem:
            facts = {"task": task, "cause": problem}
            notices.notify_owner(
                task.owner_id, lambda: _("“%(task)s” could not start. %(cause)s") % facts, task.get_absolute_url()
            )
