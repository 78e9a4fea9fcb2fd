"""The job of a run. Each case is committed under the job's lease, so another try begins where this one stopped."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.evaluation.runs import finishing
from apps.evaluation.runs.judging import require_model
from apps.evaluation.runs.models import Judge, Result, Run
from apps.evaluation.runs.trying import try_case
from apps.jobs.registry import job
from apps.jobs.run import Run as Attempt


@job("evaluation.run", label=gettext_lazy("Run an evaluation task"), tries=5)
def evaluate(attempt: Attempt, run_id: UUID) -> dict[str, Any] | None:
    if not (run := Run.objects.select_related("task__dataset", "asker").filter(id=run_id).first()):
        return None
    if run.judge == Judge.MODEL:
        require_model(run.organisation_id)
    left = list(run.items.exclude(key__in=run.results.values("key")))
    for done, item in enumerate(left, run.total - len(left)):
        attempt.progress(done / run.total, _("Case %(number)d of %(total)d") % {"number": done + 1, "total": run.total})
        result = try_case(run, item)
        with attempt.transaction():
            # A worker that stalled past its lease finds the case stored, and is stopped at the commit.
            Result.objects.bulk_create([result], ignore_conflicts=True)
    with attempt.transaction():
        finishing.lock(run)
        finishing.wait_or_finish(run)
        ids = {"run_id": str(run.id), "task_id": str(run.task_id)}
        return attempt.succeed({"score": run.score, "state": run.stage, "counts": finishing.counts_of(run), **ids})
