"""Changing an organisation's settings for tickets, and what each operator hears."""

from collections.abc import Iterable
from datetime import datetime, time
from typing import Annotated
from uuid import UUID
from zoneinfo import ZoneInfo, available_timezones

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.core.timetable import Timetable
from apps.outbox.models import Channel
from apps.tickets import ledger
from apps.tickets.models import WORKED_ON, Rules, Subscription, Ticket

Hours = Annotated[int, Field(ge=1, le=24 * 365)]
PEOPLE = ("default_owner_id", "escalate_to_id")
TIMETABLE = ("time_zone", "digest_at", "review_weekday")


class RulesChange(BaseModel):
    """What is left out stays as it is. Null empties only the two members."""

    model_config = ConfigDict(extra="forbid")

    urgent_hours: Hours | None = None
    high_hours: Hours | None = None
    normal_hours: Hours | None = None
    low_hours: Hours | None = None
    request_days: int | None = Field(None, ge=1, le=365, description="From a request's acceptance.")
    remind_hours: int | None = Field(None, ge=0, le=24 * 30, description="Before the deadline; 0 for no reminder.")
    escalate_hours: int | None = Field(None, ge=0, le=24 * 30, description="After the deadline.")
    default_owner_id: UUID | None = None
    escalate_to_id: UUID | None = Field(None, description="Null for every operator.")
    from_evaluations: bool | None = None
    from_patrols: bool | None = None
    from_stories: bool | None = None
    time_zone: str | None = None
    digest_at: time | None = None
    review_weekday: int | None = Field(None, ge=0, le=6, description="0 is Monday.")


def set_rules(by: Member, change: RulesChange) -> Rules:
    """The deadlines of unfinished tickets follow, except those set by hand."""
    given = change.model_dump(exclude_unset=True)
    given = {name: value for name, value in given.items() if value is not None or name in PEOPLE}
    if change.time_zone is not None and change.time_zone not in available_timezones():
        raise Problem(_("There is no such time zone. Name one like Asia/Shanghai."))
    if change.digest_at and change.digest_at.tzinfo:
        raise Problem(_("Give the time without an offset, and name its time zone apart."))
    with ledger.locked(by.organisation_id) as rules:
        changed = {name: value for name, value in given.items() if getattr(rules, name) != value}
        for name, value in changed.items():
            if name in PEOPLE and value:
                require_operator(Member.objects.filter(id=value).first())
            setattr(rules, name, value)
        if changed.keys() & TIMETABLE:
            rules.since = timezone.now()
        rules.save()
        running = list(Ticket.objects.filter(state__in=WORKED_ON, is_deadline_fixed=False))
        for ticket in running:
            ledger.follow_rules(rules, ticket)
        Ticket.objects.bulk_update(running, ["deadline", "reminded_at", "escalated_at"], batch_size=500)
        audit.record(by, "ticket.rules", rules, **changed)
    return rules


def require_operator(member: Member | None) -> None:
    if not ledger.can_own(member):
        raise Problem(_("Choose an active operator."))


def daily(rules: Rules) -> Timetable:
    return Timetable(rules.digest_at, ZoneInfo(rules.time_zone))


def weekly(rules: Rules) -> Timetable:
    return Timetable(rules.digest_at, ZoneInfo(rules.time_zone), rules.review_weekday)


def local(rules: Rules, moment: datetime) -> str:
    return f"{moment.astimezone(ZoneInfo(rules.time_zone)):%Y-%m-%d %H:%M} ({rules.time_zone})"


def subscription_of(member: Member) -> Subscription:
    return Subscription.objects.get_or_create(member=member, organisation_id=member.organisation_id)[0]


@transaction.atomic
def subscribe(by: Member, daily: bool, weekly: bool, channels: Iterable[Channel] = ()) -> Subscription:
    channels = list(channels)
    if any(each.member_id != by.id for each in channels):
        raise Problem(_("Choose among your own channels."))
    subscription = subscription_of(by)
    subscription.daily, subscription.weekly = daily, weekly
    subscription.save()
    subscription.channels.set(channels)
    audit.record(by, "ticket.subscribe", by, daily=daily, weekly=weekly, channels=len(channels))
    return subscription
