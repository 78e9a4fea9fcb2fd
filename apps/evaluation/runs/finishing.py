"""The end of a run: its score, and what changed since the run before."""

from dataclasses import asdict

from django.db.models import Count
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.notices import notify_owner
from apps.evaluation.cases.masking import mask
from apps.evaluation.reviews.models import Review
from apps.evaluation.reviews.signals import reviewed
from apps.evaluation.runs import reviewing
from apps.evaluation.runs.models import BAD, GOOD, Change, Judge, Outcome, Result, Run, State
from apps.evaluation.runs.signals import fell_short, run_finished
from apps.evaluation.scoring.scorers import Score


def lock(run: Run) -> None:
    run.refresh_from_db(from_queryset=Run.objects.select_for_update(no_key=True))


def counts_of(run: Run) -> dict[str, int]:
    return dict(run.results.order_by().values_list("outcome").annotate(Count("id")))


def wait_or_finish(run: Run) -> None:
    """Of a locked run whose every case has been asked."""
    pending = Result.objects.filter(run=run, outcome=Outcome.PENDING).order_by("position")
    if not pending.exists():
        finish(run)
        return
    reviewing.ask(pending.iterator(200))
    run.stage = State.WAITING
    run.save(update_fields=["stage"])


def finish(run: Run) -> None:
    run.stage, run.counts, run.finished_at = State.FINISHED, counts_of(run), timezone.now()
    run.score = run.share.value
    earlier = Run.objects.filter(task=run.task_id, number__lt=run.number, score__isnull=False)
    # What production broke is measured against production, and not against a draft that was tried in between.
    like = (
        each for each in earlier.order_by("-number").iterator(20) if each.is_of_production or not run.is_of_production
    )
    run.previous = next(like, None)
    run.save(update_fields=["stage", "counts", "finished_at", "score", "previous"])
    for change, before, now in ((Change.BROKE, GOOD, BAD), (Change.MENDED, BAD, GOOD)):
        if run.previous:
            keys = run.previous.results.filter(outcome__in=before).values("key")
            run.results.filter(outcome__in=now, key__in=keys).update(change=change)
    changes = {change.value: list(run.results.filter(change=change)) for change in Change}
    run_finished.send(Run, run=run, **changes)
    if run.is_short:
        fell_short.send(Run, run=run, **changes)
    # Nobody watches a scheduled run. Its owner is told when this begins, and not every night.
    if run.is_partial and not run.started_by_id and not follows_a_partial_one(run):
        facts = {"run": run, "count": run.unscored, "total": run.total}
        notify_owner(
            run.task.owner_id,
            lambda: _("“%(run)s” could not score %(count)d of its %(total)d cases.") % facts,
            run.get_absolute_url(),
        )


def follows_a_partial_one(run: Run) -> bool:
    before = (
        Run.objects.filter(task=run.task_id, number__lt=run.number, stage=State.FINISHED).order_by("-number").first()
    )
    return bool(before and before.is_partial)


@receiver(reviewed)
def take_review(review: Review, **_rest: object) -> None:
    if review.subject != reviewing.SUBJECT or not (result := Result.objects.filter(id=review.subject_id).first()):
        return
    # Of two annotators who judge the last two cases at once, the second sees that none is left.
    lock(run := result.run)
    outcome, row = reviewing.OUTCOMES[review.outcome], Result.objects.filter(id=result.id)
    if result.judged_by == Judge.MODEL:
        row.update(second_opinion=outcome)
        return
    reason, passed = mask(review.note), outcome == Outcome.PASSED
    own = [] if run.is_paired else [asdict(Score(Judge.ANNOTATORS, passed, float(passed), reason))]
    verdict = {"outcome": outcome, "reason": reason, "judge_name": str(review.by or ""), "scores": result.scores + own}
    row.filter(outcome=Outcome.PENDING).update(**verdict)
    if run.stage == State.WAITING and not run.results.filter(outcome=Outcome.PENDING).exists():
        finish(run)
        notify_owner(
            run.started_by_id or run.task.owner_id,
            lambda: _("Annotators have finished judging “%(run)s”.") % {"run": run},
            run.get_absolute_url(),
        )
