"""Keeping time: reminders, escalation, deferred requests and digests."""

from datetime import datetime, timedelta

from django.dispatch import receiver
from django.utils import timezone
from django_scopes import scope

from apps.accounts.access import require
from apps.accounts.models import Role
from apps.jobs.schedule import periodic
from apps.outbox.models import Delivery
from apps.outbox.signals import sending
from apps.tickets import deadlines, digests, ledger, telling
from apps.tickets.models import Rules


@periodic("tickets.due", every=timedelta(minutes=1))
def keep_time() -> None:
    now = timezone.now()
    for rules in Rules.objects.order_by("organisation_id"):
        with scope(organisation=rules.organisation_id):
            if deadlines.due(rules, now).exists() or any(digests.due(rules, now)):
                catch_up(rules, now)


def catch_up(seen: Rules, now: datetime) -> None:
    with ledger.locked(seen.organisation_id) as rules:
        # First, so that a request deferred until this review is in its digest.
        deadlines.keep(rules, now)
        digests.send_due(rules, now)


@receiver(sending)
def check_access(delivery: Delivery, **_rest: object) -> None:
    if delivery.topic == telling.TOPIC:
        require(delivery.channel.member, (Role.OPERATOR,))
