"""Annotators as judges, and as a check on a model."""

from collections.abc import Iterable

from django.db.models import QuerySet

from apps.evaluation.reviews.actions import ask_review, withdraw_reviews
from apps.evaluation.reviews.models import Review
from apps.evaluation.runs.models import BAD, GOOD, Judge, Outcome, Result, Run

SUBJECT = "result"
OUTCOMES: dict[str, Outcome] = {
    Review.Outcome.PASS: Outcome.PASSED,
    Review.Outcome.FAIL: Outcome.FAILED,
    Review.Outcome.A: Outcome.LOSS,
    Review.Outcome.B: Outcome.WIN,
    Review.Outcome.TIE: Outcome.TIE,
}


def ask(results: Iterable[Result]) -> None:
    for result in results:
        shown = result.exhibit or {}
        a, b = [*shown["turns"], None][:2]
        ask_review(SUBJECT, result, shown["question"], a, b, guidance=shown["guidance"], earlier=shown["earlier"])


def withdraw(run: Run) -> None:
    withdraw_reviews(SUBJECT, run.results.values_list("id", flat=True))


def reviews_of(run: Run) -> QuerySet[Review]:
    return Review.objects.filter(subject=SUBJECT, subject_id__in=run.results.values("id"))


def unchecked(run: Run) -> QuerySet[Result]:
    """A model's verdicts that no annotator has been asked about."""
    judged = Result.objects.filter(run=run, judged_by=Judge.MODEL, outcome__in=(*GOOD, *BAD))
    return judged.exclude(id__in=reviews_of(run).values("subject_id"))
