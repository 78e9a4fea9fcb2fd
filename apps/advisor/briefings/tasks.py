"""Sending on time, and again after an import."""

from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.accounts.access import ASKERS, require
from apps.accounts.models import Role
from apps.ads.models import AdAccount, Report
from apps.ads.signals import imported
from apps.advisor.briefings import editions
from apps.advisor.briefings.actions import usual
from apps.advisor.briefings.models import Briefing, Kind, Subscription
from apps.advisor.inspection.actions import inspect
from apps.core.errors import Forbidden
from apps.jobs.actions import enqueue
from apps.jobs.registry import job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.outbox.models import Delivery
from apps.outbox.signals import sending

# Time for the inspection, and for the other files of the same upload.
SETTLING = timedelta(seconds=20)


def sendable(subscription_id: UUID) -> Subscription | None:
    found = Subscription.objects.select_related("member", "account").filter(id=subscription_id).first()
    return found if found and editions.may_be_sent(found) else None


@job("briefings.send", label=_("Write a briefing"))
def send(run: Run, subscription_id: UUID, day: date) -> None:
    if not (subscription := sendable(subscription_id)):
        return
    # A job that has waited out a long downtime has been overtaken.
    if subscription.last_day != day:
        return
    briefing = editions.write(subscription, day)
    with run.transaction():
        if editions.may_be_sent(subscription):
            replace_preview(subscription, briefing)
            editions.publish(subscription, briefing)
        run.succeed(None)


def replace_preview(subscription: Subscription, briefing: Briefing) -> None:
    """The home page's very first edition was never sent. That day's own takes its place, and its address."""
    held = list(Briefing.objects.filter(subscription=subscription)[:2])
    if subscription.kind == Kind.MORNING and [each.day for each in held] == [briefing.day]:
        briefing.id = held[0].id
        held[0].delete()


@job("briefings.follow", label=_("Update a briefing"))
def follow(run: Run, subscription_id: UUID) -> None:
    if subscription := sendable(subscription_id):
        catch_up(subscription)


def catch_up(subscription: Subscription) -> None:
    """Write the last edition again if it lacked figures that have now come, or the home page's very first."""
    sent = Briefing.objects.filter(subscription=subscription).order_by("-created_at")
    last, today = sent.first(), timezone.localdate(timezone=subscription.timetable.zone)
    if not (last.is_stale if last else subscription.kind == Kind.MORNING):
        return
    is_today = not last or (subscription.kind == Kind.MORNING and last.day < today - timedelta(1))
    briefing = editions.write(subscription, last.day if last and not is_today else today)
    with transaction.atomic():
        # Of two imports' jobs, the second finds that the first has written it.
        held = Subscription.objects.select_for_update(no_key=True).filter(id=subscription.id)
        if not held.first() or sent.first() != last or not editions.may_be_sent(subscription):
            return
        if not last:
            briefing.save(force_insert=True)
        elif not briefing.is_stale or (briefing.until or date.min) > (last.until or date.min):
            briefing.is_follow_up = briefing.day == last.day
            editions.publish(subscription, briefing)


def add_defaults() -> list[Subscription]:
    """An advertiser gets the morning briefing of each account that has reports."""
    held = Subscription.objects.filter(member=OuterRef("member_id"), account=OuterRef("id"), kind=Kind.MORNING)
    accounts = AdAccount.objects.filter(Exists(Report.objects.filter(account=OuterRef("id"))))
    grants = accounts.annotate(member_id=F("members"), role=F("members__role")).filter(role=Role.ADVERTISER)
    pairs = grants.filter(~Exists(held)).values_list("organisation_id", "id", "member_id")
    return Subscription.objects.bulk_create(
        [
            Subscription(
                organisation_id=organisation,
                account_id=account,
                member_id=member,
                kind=Kind.MORNING,
                follow_at=timezone.now() + SETTLING,
                **usual(Kind.MORNING),
            )
            for organisation, account, member in pairs
        ],
        ignore_conflicts=True,
    )


def start_demo(account: AdAccount) -> None:
    """So that the very first home page has findings and a briefing."""
    inspect(account)
    for subscription in add_defaults():
        catch_up(subscription)


@periodic("briefings.due", every=timedelta(seconds=20))
def enqueue_due() -> None:
    add_defaults()
    now = timezone.now()
    active = Subscription.objects.filter(paused=False, deleted=False, member__is_active=True)
    for each in active.select_related("account", "organisation"):
        # Whoever moves the row on from what they read is the one to send.
        row = Subscription.objects.filter(id=each.id, last_day=each.last_day, follow_at=each.follow_at)
        subject = each.account.name if each.account else ""
        if day := each.timetable.due_day(now, each.since, each.last_day):
            if row.update(last_day=day, follow_at=None):
                enqueue(send(each.id, day), each.organisation, subject=subject)
        elif each.follow_at and each.follow_at <= now and row.update(follow_at=None) and is_waiting(each):
            enqueue(follow(each.id), each.organisation, subject=subject)


def is_waiting(subscription: Subscription) -> bool:
    sent = Briefing.objects.filter(subscription=subscription).order_by("-created_at")
    return sent.values_list("is_stale", flat=True).first() is not False


@receiver(imported)
def note_import(account: AdAccount, **_rest: object) -> None:
    Subscription.objects.filter(account=account, paused=False).update(follow_at=timezone.now() + SETTLING)


@receiver(sending)
def check_access(delivery: Delivery, **_rest: object) -> None:
    if delivery.topic == editions.TOPIC and delivery.subject_id:
        require(delivery.channel.member, ASKERS)
        if not Briefing.visible_to(delivery.channel.member).filter(id=delivery.subject_id).exists():
            raise Forbidden(_("You no longer have access to its ad account."))
