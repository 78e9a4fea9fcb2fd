"""One try at a delivery. No channel can tell a repeat from a new message, so in doubt nothing is sent again."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.notices import notify
from apps.core.errors import Problem
from apps.core.secrets import unseal
from apps.outbox import mail, signals, webhooks
from apps.outbox.message import Message, NotNow
from apps.outbox.models import Channel, Delivery, Kind

BACK_OFF = (timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=25))
# Of a message that still waits, as after downtime.
SHELF_LIFE = timedelta(hours=12)


def transmit(channel: Channel, message: Message) -> None:
    address = unseal(channel.sealed_address)
    if channel.kind == Kind.EMAIL:
        mail.send(address, message)
    else:
        webhooks.send(channel.kind, address, unseal(channel.sealed_secret), message)


def attempt(delivery: Delivery) -> None:
    if delivery.state == Delivery.State.SENDING:
        # The worker of an earlier try died.
        return fail(delivery, _("The message may have arrived, so it is not sent again."))
    row = Delivery.objects.filter(id=delivery.id)
    if not row.filter(state=Delivery.State.WAITING).update(state=Delivery.State.SENDING, tries=F("tries") + 1):
        return None
    try:
        if not delivery.channel.member.is_active:
            raise Problem(_("The member has been disabled."))
        if timezone.now() - delivery.created_at > SHELF_LIFE:
            raise Problem(_("It waited too long, and is out of date."))
        signals.sending.send(Delivery, delivery=delivery)
        transmit(delivery.channel, Message.model_validate(delivery.message))
    except Problem as problem:
        if not isinstance(problem, NotNow) or delivery.tries >= len(BACK_OFF):
            return fail(delivery, str(problem))
        row.update(state=Delivery.State.WAITING, error=str(problem), retry_at=timezone.now() + BACK_OFF[delivery.tries])
    else:
        row.update(state=Delivery.State.SENT, error="")
    return None


@transaction.atomic
def fail(delivery: Delivery, reason: str) -> None:
    row = Delivery.objects.filter(id=delivery.id, state=Delivery.State.SENDING)
    if row.update(state=Delivery.State.FAILED, error=reason):
        facts = {"title": delivery.title, "channel": delivery.channel, "reason": reason}
        text = _("Sending “%(title)s” to %(channel)s failed. %(reason)s") % facts
        notify(delivery.channel.member, text, reverse("outbox:channels"))
