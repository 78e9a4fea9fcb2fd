"""Asking for a review, and taking the request back. Annotators' side of it is in `labels.reviewing`."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from apps.accounts.models import Owned
from apps.evaluation.cases.frozen import Frozen
from apps.evaluation.cases.masking import mask
from apps.evaluation.reviews.models import Review

Answer = Frozen | Mapping[str, Any]


def ask_review(
    subject: str,
    row: Owned,
    question: str,
    a: Answer,
    b: Answer | None = None,
    guidance: str = "",
    earlier: Sequence[Answer] = (),
) -> Review:
    """Put a frozen turn, or a blind pair of them, before annotators. Asking again for a row gives the same review.

    `earlier` is the conversation before that turn. Everything is masked here.
    """
    fields = {
        "organisation_id": row.organisation_id,
        "question": mask(question),
        "guidance": mask(guidance),
        "earlier": [stored(each) for each in earlier],
        "a": stored(a),
        "b": None if b is None else stored(b),
        "swapped": b is not None and secrets.choice((False, True)),
    }
    return Review.objects.get_or_create(subject=subject, subject_id=row.pk, defaults=fields)[0]


def withdraw_reviews(subject: str, ids: Iterable[UUID]) -> None:
    """For rows that no longer need a judge: a cancelled run, or a replay that a newer one replaced."""
    Review.objects.filter(subject=subject, subject_id__in=ids, outcome="").delete()


def stored(answer: Answer) -> dict[str, Any]:
    """Only what is shown, so that nothing else can tell the sides of a pair apart."""
    shown = {"input", "text", "html", "masked_html", "withheld_pictures"}
    return Frozen.model_validate(answer).masked().model_dump(mode="json", include=shown)
