from datetime import date, datetime, time
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from apps.accounts.access import ASKERS, Key, member_of
from apps.advisor.briefings import actions
from apps.advisor.briefings.actions import Change
from apps.advisor.briefings.models import Briefing, Cadence, Kind, Subscription
from apps.advisor.briefings.questions import whole_question
from apps.advisor.briefings.views import note_on, own_briefing, own_subscription, own_turn
from apps.agents.workflow import account_for
from apps.cards.blocks import Card
from apps.core.api import paged

router = Router(auth=Key(*ASKERS), tags=["briefings"])


class BriefingItem(Schema):
    id: UUID
    account_id: UUID | None
    subscription_id: UUID | None
    kind: Kind
    title: str
    day: date
    until: date | None
    is_stale: bool
    is_follow_up: bool
    created_at: datetime


class BriefingDetail(BriefingItem):
    text: str = Field(..., alias="card.text")
    card: Card


class NewSubscription(Change):
    kind: Kind = Kind.REPORT
    account_id: UUID | None = None
    trace_id: UUID | None = Field(None, description="Of an answer, whose whole question and account are taken.")


class SubscriptionItem(Schema):
    id: UUID
    account_id: UUID | None
    kind: Kind
    question: str
    cadence: Cadence
    at: time
    weekday: int
    day: int
    time_zone: str
    language: str
    paused: bool
    next_at: datetime | None
    channel_ids: list[UUID]
    note: str = Field(..., description="Points out a fixed period.")

    @staticmethod
    def resolve_channel_ids(row: Subscription) -> list[UUID]:
        return [each.id for each in row.channels.all()]

    @staticmethod
    def resolve_note(row: Subscription) -> str:
        return note_on(row.question)


@router.get("/briefings", response=list[BriefingItem])
@paged
def list_briefings(
    request: HttpRequest, account_id: UUID | None = None, kind: Kind | None = None
) -> QuerySet[Briefing]:
    """The caller's own, the newest first."""
    wanted = {name: value for name, value in {"account": account_id, "kind": kind}.items() if value}
    return Briefing.visible_to(member_of(request)).filter(**wanted).defer("cards")


@router.get("/briefings/{briefing_id}", response=BriefingDetail)
def read_briefing(request: HttpRequest, briefing_id: UUID) -> Briefing:
    return own_briefing(request, briefing_id)


@router.get("/subscriptions", response=list[SubscriptionItem])
@paged
def list_subscriptions(request: HttpRequest) -> QuerySet[Subscription]:
    return Subscription.visible_to(member_of(request)).prefetch_related("channels").order_by("-created_at")


@router.post("/subscriptions", response=SubscriptionItem)
def subscribe(request: HttpRequest, body: NewSubscription) -> Subscription:
    """To a briefing, or to a question, which is first asked once."""
    member, account_id = member_of(request), body.account_id
    change = Change(**body.model_dump(include=set(Change.model_fields)))
    if body.trace_id:
        turn = own_turn(request, trace_id=body.trace_id)
        account_id, change.question = turn.account_id, whole_question(turn)
    return actions.subscribe(member, account_for(member, account_id), body.kind, change)


@router.patch("/subscriptions/{subscription_id}", response=SubscriptionItem)
def change_subscription(request: HttpRequest, subscription_id: UUID, body: Change) -> Subscription:
    return actions.change(member_of(request), own_subscription(request, subscription_id), body)


@router.delete("/subscriptions/{subscription_id}", response={204: None})
def delete_subscription(request: HttpRequest, subscription_id: UUID) -> Status[None]:
    actions.delete(member_of(request), own_subscription(request, subscription_id))
    return Status(204, None)
