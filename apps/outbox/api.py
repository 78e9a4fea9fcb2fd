from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from apps.accounts.access import EVERYONE, Key, member_of
from apps.core.api import paged
from apps.outbox import actions
from apps.outbox.models import Channel, Delivery, Kind
from apps.outbox.views import own

router = Router(auth=Key(*EVERYONE), tags=["channels"])


class NewChannel(Schema):
    kind: Kind
    address: str = Field(..., max_length=1000, description="An e-mail address, or the robot's webhook.")
    secret: str = Field("", max_length=200, description="DingTalk's or Feishu's signing secret.")
    name: str = Field("", max_length=100)


class ChannelItem(Schema):
    id: UUID
    kind: Kind
    name: str
    hint: str


class DeliveryItem(Schema):
    id: UUID
    channel_id: UUID
    subject_id: UUID | None
    title: str
    state: Delivery.State
    tries: int
    error: str
    created_at: datetime


@router.get("/channels", response=list[ChannelItem])
@paged
def list_channels(request: HttpRequest) -> QuerySet[Channel]:
    return Channel.visible_to(member_of(request))


@router.post("/channels", response=ChannelItem)
def add_channel(request: HttpRequest, body: NewChannel) -> Channel:
    return actions.add_channel(member_of(request), body.kind, body.address, body.secret, body.name)


@router.delete("/channels/{channel_id}", response={204: None})
def delete_channel(request: HttpRequest, channel_id: UUID) -> Status[None]:
    actions.delete_channel(member_of(request), own(request, channel_id))
    return Status(204, None)


@router.post("/channels/{channel_id}/test", response=DeliveryItem)
def send_test(request: HttpRequest, channel_id: UUID) -> Delivery:
    """`state` and `error` say how it went."""
    return actions.send_test(member_of(request), own(request, channel_id))


@router.get("/deliveries", response=list[DeliveryItem])
@paged
def list_deliveries(request: HttpRequest) -> QuerySet[Delivery]:
    return Delivery.visible_to(member_of(request))
