from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

import httpx
from django.core.validators import validate_email
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Busy, Conflict, Problem
from apps.core.outbound import checked_addresses
from apps.core.outbound.http import PORTS
from apps.core.secrets import seal
from apps.jobs.actions import enqueue
from apps.outbox import mail
from apps.outbox.message import Line, Message, one_line
from apps.outbox.models import Channel, Delivery, Kind
from apps.outbox.sending import transmit
from apps.outbox.tasks import deliver
from apps.outbox.webhooks import ROBOTS

MOST_CHANNELS = 10
TESTS_AN_HOUR = 20
TEST = "test"


def add_channel(member: Member, kind: Kind, address: str, secret: str = "", name: str = "") -> Channel:
    address, secret = address.strip(), secret.strip()
    if secret and not (kind in ROBOTS and ROBOTS[kind].sign):
        raise Problem(_("Only DingTalk and Feishu take a signing secret."))
    hint = checked_mailbox(address) if kind == Kind.EMAIL else checked_webhook(address)
    with transaction.atomic():
        if Channel.visible_to(member).count() >= MOST_CHANNELS:
            raise Conflict(_("You can have at most %(limit)d channels.") % {"limit": MOST_CHANNELS})
        channel = Channel.objects.create(
            organisation_id=member.organisation_id,
            member=member,
            kind=kind,
            name=one_line(name) or str(kind.label),
            hint=hint,
            sealed_address=seal(address),
            sealed_secret=seal(secret),
        )
        audit.record(member, "channel.add", channel, kind=kind, address=hint)
    return channel


def checked_mailbox(address: str) -> str:
    mail.require_server()
    validate_email(address)
    return f"{address[0]}…@{address.rpartition('@')[2]}"


def checked_webhook(address: str) -> str:
    try:
        url = httpx.URL(address)
        is_whole = url.scheme in PORTS and bool(url.host)
    except (httpx.InvalidURL, UnicodeError):
        is_whole = False
    if not is_whole:
        raise Problem(_("The address must begin with http:// or https://."))
    checked_addresses(url.raw_host.decode(), url.port or PORTS[url.scheme])
    return f"{url.host}/…"


@transaction.atomic
def delete_channel(member: Member, channel: Channel) -> None:
    audit.record(member, "channel.delete", channel)
    channel.delete()


def send_test(member: Member, channel: Channel) -> Delivery:
    """At once, and only once."""
    recent = Delivery.visible_to(member).filter(topic=TEST, created_at__gt=timezone.now() - timedelta(hours=1))
    if recent.count() >= TESTS_AN_HOUR:
        raise Busy(_("You can send %(limit)d tests an hour.") % {"limit": TESTS_AN_HOUR})
    message = Message(title=_("A test from AdSteward"), lines=[Line(text=_("This channel works."))], path="/")
    delivery = delivery_of(channel, message, TEST, None)
    delivery.state, delivery.tries = Delivery.State.SENT, 1
    try:
        transmit(channel, message)
    except Problem as problem:
        delivery.state, delivery.error = Delivery.State.FAILED, str(problem)
    delivery.save(force_insert=True)
    return delivery


def post(channels: Iterable[Channel], message: Message, topic: str, subject_id: UUID) -> None:
    """Send to each when the caller's transaction commits."""
    for channel in channels:
        delivery = delivery_of(channel, message, topic, subject_id)
        delivery.save(force_insert=True)
        enqueue(deliver(delivery.id), channel.organisation, subject=channel.name)


def delivery_of(channel: Channel, message: Message, topic: str, subject_id: UUID | None) -> Delivery:
    return Delivery(
        organisation_id=channel.organisation_id,
        channel=channel,
        topic=topic,
        subject_id=subject_id,
        message=message.model_dump(),
        language=get_language() or "en",
    )
