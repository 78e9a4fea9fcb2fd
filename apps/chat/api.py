from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import File, Router, Schema, Status, UploadedFile

from apps.accounts.access import ASKERS, Key, member_of
from apps.accounts.notices import notices_of
from apps.ads.models import AdAccount
from apps.agents import pictures
from apps.agents.models import Conversation, Picture, Turn
from apps.agents.suggestions import suggested_questions
from apps.cards.blocks import Card, Question
from apps.cards.views import table_at, table_file
from apps.chat import actions, popups, timeline
from apps.core.api import paged

router = Router(tags=["conversations"], auth=Key(*ASKERS))


class ConversationOut(Schema):
    id: UUID
    title: str
    account_id: UUID | None
    created_at: datetime
    updated_at: datetime


class ConversationChange(Schema):
    title: str


class PictureOut(Schema):
    id: UUID


class TurnOut(Schema):
    id: UUID
    conversation_id: UUID
    input: str
    state: Turn.State
    account_id: UUID | None
    trace_id: UUID | None
    card: Card | None
    pictures: list[PictureOut]
    created_at: datetime
    interrupted: bool
    unanswered_write: bool

    @staticmethod
    def resolve_interrupted(turn: Turn) -> bool:
        entry = timeline.Entry(turn.created_at, turn, events=list(turn.events.all()))
        return turn.state == Turn.State.STOPPED and entry.interrupted

    @staticmethod
    def resolve_unanswered_write(turn: Turn) -> bool:
        return timeline.Entry(turn.created_at, turn).unanswered_write


def own(request: HttpRequest, conversation_id: UUID) -> Conversation:
    return get_object_or_404(Conversation.visible_to(member_of(request)), id=conversation_id)


@router.get("/conversations", response=list[ConversationOut])
@paged
def list_conversations(request: HttpRequest, search: str = "") -> QuerySet[Conversation]:
    """The caller's own, the latest first. `search` looks in titles and questions."""
    return timeline.conversations(member_of(request), search)


@router.get("/conversations/{uuid:conversation_id}", response=ConversationOut)
def get_conversation(request: HttpRequest, conversation_id: UUID) -> Conversation:
    return own(request, conversation_id)


@router.patch("/conversations/{uuid:conversation_id}", response=ConversationOut)
def rename_conversation(request: HttpRequest, conversation_id: UUID, body: ConversationChange) -> Conversation:
    conversation = own(request, conversation_id)
    actions.rename(member_of(request), conversation, body.title)
    return conversation


@router.delete("/conversations/{uuid:conversation_id}", response={204: None})
def delete_conversation(request: HttpRequest, conversation_id: UUID) -> Status[None]:
    actions.delete(member_of(request), own(request, conversation_id))
    return Status(204, None)


@router.get("/conversations/{uuid:conversation_id}/turns", response=list[TurnOut])
@paged
def list_turns(request: HttpRequest, conversation_id: UUID) -> QuerySet[Turn]:
    """Questions and their answers, the earliest first."""
    conversation = own(request, conversation_id)
    actions.recover(conversation)
    pictures = Prefetch("pictures", Picture.objects.only("id", "turn_id"))
    return conversation.turns.defer("variables").prefetch_related("events", pictures)


@router.get("/turns/{uuid:turn_id}/blocks/{int:index}/file")
def download_table(
    request: HttpRequest,
    turn_id: UUID,
    index: int,
    kind: Literal["csv", "xlsx"] = "csv",
    rows: str | None = None,
    sort: str = "",
) -> HttpResponse:
    """A table of an answer's card, as a file. `rows` are the places of those to keep, such as `0,2-5`."""
    turn = get_object_or_404(Turn, id=turn_id, conversation__in=Conversation.visible_to(member_of(request)))
    return table_file(table_at(turn.answer, index), kind, sort, rows)


@router.post("/conversations/{uuid:conversation_id}/stop", response={204: None})
def stop_conversation(request: HttpRequest, conversation_id: UUID) -> Status[None]:
    """Stop the questions from the chat page that have no answer yet."""
    actions.stop(own(request, conversation_id))
    return Status(204, None)


@router.post("/notices/{uuid:notice_id}/ask-again", response={202: TurnOut})
def ask_again(request: HttpRequest, notice_id: UUID) -> Status[Turn]:
    """Ask the question that a notice quotes. The answer appears among its conversation's turns."""
    member = member_of(request)
    return Status(202, popups.ask_again(member, get_object_or_404(notices_of(member), pk=notice_id)))


@router.post("/pictures", response={201: PictureOut})
def add_picture(request: HttpRequest, file: File[UploadedFile]) -> Status[Picture]:
    """Upload a screenshot, whose id then goes in a question's `images`."""
    return Status(201, pictures.upload(member_of(request), file))


@router.get("/pictures/{uuid:picture_id}")
def get_picture(request: HttpRequest, picture_id: UUID) -> HttpResponse:
    """The image itself, for the member who sent it."""
    return pictures.as_response(pictures.own(member_of(request), picture_id))


@router.get("/suggestions", response=list[Question])
@paged
def list_suggestions(request: HttpRequest, account_id: UUID | None = None) -> list[Question]:
    """Questions that the account's figures can answer."""
    visible = AdAccount.visible_to(member_of(request))
    return suggested_questions(get_object_or_404(visible, id=account_id) if account_id else None)
