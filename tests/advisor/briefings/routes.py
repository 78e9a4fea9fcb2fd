from datetime import date, time

from apps.advisor.briefings.models import Briefing, Subscription
from apps.agents.models import Conversation, Turn
from apps.cards.blocks import Card, Column, Table
from apps.core.secrets import seal
from apps.outbox.models import Channel
from apps.traces.models import Trace
from tests.routes import ASKERS, EVERYONE, Route


def of(owner):
    return {"organisation_id": owner.organisation_id, "member": owner}


def briefing(owner):
    cards = {"en": Card(blocks=[Table(columns=[Column(key="a", label="A")], rows=[])]).model_dump()}
    return {"briefing_id": Briefing.objects.create(**of(owner), kind="report", day=date(2025, 1, 1), cards=cards).pk}


def subscription(owner):
    return {"subscription_id": Subscription.objects.create(**of(owner), kind="report", question="ROI", at=time(8)).pk}


def turn(owner):
    made = Turn.objects.create(
        organisation_id=owner.organisation_id,
        conversation=Conversation.objects.create(**of(owner), title="ROI"),
        input="ROI",
        today=date(2025, 1, 1),
        trace=Trace.objects.create(**of(owner), input="ROI", status="success", duration_ms=1),
    )
    return {"turn_id": made.pk}


def channel(owner):
    """By e-mail, which is not set up, so nothing is sent."""
    sealed = {"sealed_address": seal("me@example.com"), "sealed_secret": seal("")}
    return {"channel_id": Channel.objects.create(**of(owner), kind="email", name="Mine", **sealed).pk}


def own(make, roles=ASKERS, **more):
    return Route(roles, make, private=True, personal=True, **more)


ROUTES = {
    "briefings:list": Route(ASKERS),
    "briefings:briefing": own(briefing),
    "briefings:block": own(lambda owner: briefing(owner) | {"index": 0}),
    "briefings:subscribe": own(turn),
    "briefings:subscriptions": Route(ASKERS),
    **{f"briefings:{name}": own(subscription) for name in ("subscription", "pause", "resume", "delete")},
    "GET /briefings": Route(ASKERS),
    "GET /briefings/{briefing_id}": own(briefing),
    "GET /subscriptions": Route(ASKERS),
    "POST /subscriptions": Route(ASKERS, data={"kind": "evening"}),
    "PATCH /subscriptions/{subscription_id}": own(subscription, data={"paused": True}),
    "DELETE /subscriptions/{subscription_id}": own(subscription),
    "outbox:channels": Route(EVERYONE),
    "outbox:test": own(channel, EVERYONE),
    "outbox:delete": own(channel, EVERYONE),
    "GET /channels": Route(EVERYONE),
    "POST /channels": Route(EVERYONE, data={"kind": "email", "address": "me@example.com"}),
    "DELETE /channels/{channel_id}": own(channel, EVERYONE),
    "POST /channels/{channel_id}/test": own(channel, EVERYONE),
    "GET /deliveries": Route(EVERYONE),
}
