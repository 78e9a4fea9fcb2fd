from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status
from pydantic import StringConstraints

from apps.accounts.access import Key, member_of
from apps.accounts.models import Member, Role
from apps.core.api import paged
from apps.core.errors import Conflict, Forbidden
from apps.evaluation.cases.models import Case, Reason
from apps.evaluation.labels import actions, claims, queues
from apps.evaluation.labels.forms import MAX_WORD, MAX_WORDS
from apps.evaluation.labels.models import Claim, Queue
from apps.traces import models as traces

router = Router(auth=Key(*queues.STAFF))
OPERATORS = Key(Role.OPERATOR)

Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_WORD)]


class QueueIn(Schema):
    name: Word
    reasons: list[Reason] = Field([], max_length=20)
    routes: list[traces.Route] = Field([], max_length=20)
    statuses: list[traces.Status] = Field([], max_length=20)
    words: list[Word] = Field([], max_length=MAX_WORDS, description="The question has one of these.")
    annotators: list[UUID] = Field([], max_length=1000, description="With none, it is open to everyone.")
    double: bool = False


class QueueOut(QueueIn):
    id: UUID
    waiting: int


class ClaimOut(Schema):
    case_id: UUID
    until: datetime | None = Field(description="When the lease ends. An assignment has no end.")


class Assignment(Schema):
    member_id: UUID | None


def described(queue: Queue, waiting: int) -> dict[str, Any]:
    fields = {name: getattr(queue, name) for name in QueueIn.model_fields}
    return fields | {"id": queue.id, "waiting": waiting, "annotators": [each.id for each in queue.annotators.all()]}


def saved(request: HttpRequest, queue: Queue, body: QueueIn) -> dict[str, Any]:
    actions.save_queue(member_of(request), queue, **body.model_dump(mode="json"))
    return described(*queues.counted([queue])[0])


@router.get("/queues", response=list[QueueOut])
@paged
def list_queues(request: HttpRequest) -> list[dict[str, Any]]:
    """Those that the caller may work on."""
    return [described(*each) for each in queues.counted(queues.queues_of(member_of(request)))]


@router.post("/queues", response={201: QueueOut}, auth=OPERATORS)
def create_queue(request: HttpRequest, body: QueueIn) -> Status[dict[str, Any]]:
    return Status(201, saved(request, Queue(), body))


@router.put("/queues/{queue_id}", response=QueueOut, auth=OPERATORS)
def change_queue(request: HttpRequest, queue_id: UUID, body: QueueIn) -> dict[str, Any]:
    return saved(request, get_object_or_404(Queue, id=queue_id), body)


@router.delete("/queues/{queue_id}", response={204: None}, auth=OPERATORS)
def delete_queue(request: HttpRequest, queue_id: UUID) -> Status[None]:
    actions.delete_queue(member_of(request), get_object_or_404(Queue, id=queue_id))
    return Status(204, None)


@router.post("/claims", response={200: ClaimOut, 204: None})
def claim_next_case(request: HttpRequest, queue_id: UUID | None = None) -> Status[Claim | None]:
    """Gives the same case, with a new lease, until it is labelled or skipped. 204 when nothing waits."""
    queue = get_object_or_404(Queue, id=queue_id) if queue_id else None
    if queue and not queues.is_open_to(queue, member_of(request)):
        raise Forbidden(_("This queue is reserved for other annotators."))
    claim = claims.claim_next(member_of(request), queue)
    return Status(200 if claim else 204, claim)


@router.put("/cases/{case_id}/claim", response=ClaimOut)
def claim_case(request: HttpRequest, case_id: UUID) -> Claim:
    """Takes this case, or renews its lease."""
    member, case = member_of(request), get_object_or_404(Case, id=case_id)
    if not (claim := claims.claim_case(member, case)):
        raise Conflict(claims.obstacle(member, case))
    return claim


@router.post("/cases/{case_id}/skip", response={204: None})
def skip_case(request: HttpRequest, case_id: UUID) -> Status[None]:
    claims.skip_case(member_of(request), get_object_or_404(Case, id=case_id))
    return Status(204, None)


@router.delete("/skips", response={204: None})
def restore_skipped(request: HttpRequest) -> Status[None]:
    """What the caller skipped is offered again."""
    claims.restore_skipped(member_of(request))
    return Status(204, None)


@router.put("/cases/{case_id}/assignment", response={204: None}, auth=OPERATORS)
def assign_case(request: HttpRequest, case_id: UUID, body: Assignment) -> Status[None]:
    member = get_object_or_404(Member, id=body.member_id) if body.member_id else None
    claims.assign_case(member_of(request), get_object_or_404(Case, id=case_id), member)
    return Status(204, None)
