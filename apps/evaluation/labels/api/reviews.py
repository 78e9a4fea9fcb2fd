from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.core.api import paged
from apps.evaluation.labels import queues, reviewing, work
from apps.evaluation.labels.judgement import MAX_NOTE
from apps.evaluation.reviews.models import Review

router = Router(auth=Key(*queues.STAFF))


class Exchange(Schema):
    input: str
    text: str


class ReviewOut(Schema):
    id: UUID
    before: list[Exchange] = Field(description="The conversation so far.")
    question: str
    guidance: str
    answers: list[str] = Field(description="One to pass or fail, or two in random order.")

    @staticmethod
    def resolve_answers(review: Review) -> list[str]:
        return [each.text for each in review.shown]


class Decision(Schema):
    choice: reviewing.Choice
    note: str = Field("", max_length=MAX_NOTE)


@router.get("/reviews", response=list[ReviewOut])
@paged
def list_reviews(request: HttpRequest) -> QuerySet[Review]:
    """Those that wait, and that nobody else holds."""
    return reviewing.offered_to(member_of(request)).order_by("created_at", "id")


@router.post("/reviews/claims", response={200: ReviewOut, 204: None})
def claim_next_review(request: HttpRequest) -> Status[Review | None]:
    review = work.next_review(member_of(request))
    return Status(200 if review else 204, review)


@router.put("/reviews/{review_id}/decision", response={204: None})
def judge_review(request: HttpRequest, review_id: UUID, body: Decision) -> Status[None]:
    reviewing.judge(member_of(request), get_object_or_404(Review, id=review_id), body.choice, body.note)
    return Status(204, None)


@router.post("/reviews/{review_id}/skip", response={204: None})
def skip_review(request: HttpRequest, review_id: UUID) -> Status[None]:
    reviewing.skip_review(member_of(request), get_object_or_404(Review, id=review_id))
    return Status(204, None)
