from datetime import time
from typing import Annotated, Any
from uuid import UUID
from zoneinfo import available_timezones

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from apps.accounts import audit
from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.advisor.briefings.models import LONGEST_QUESTION, USUAL_TIMES, Cadence, Kind, Subscription
from apps.advisor.briefings.questions import ask_alone
from apps.core.errors import Conflict, Problem
from apps.outbox.models import Channel

MOST_REPORTS = 30


class Change(BaseModel):
    """What is left out stays as it is."""

    question: Annotated[str, Field(max_length=LONGEST_QUESTION)] | None = None
    cadence: Cadence | None = None
    at: time | None = None
    weekday: Annotated[int, Field(ge=0, le=6, description="Monday is 0.")] | None = None
    day: Annotated[int, Field(ge=1, le=31, description="Of the month.")] | None = None
    time_zone: Annotated[str, Field(description="Blank for the account's.")] | None = None
    language: str | None = None
    channel_ids: list[UUID] | None = None
    paused: bool | None = None


def usual(kind: Kind) -> dict[str, Any]:
    return {"at": USUAL_TIMES[kind], "cadence": Cadence.WEEKLY if kind == Kind.WEEKLY else Cadence.DAILY}


def subscribe(member: Member, account: AdAccount | None, kind: Kind, given: Change) -> Subscription:
    """A member has one subscription to each briefing of an account, so a second changes the first."""
    whose = {"organisation_id": member.organisation_id, "member": member, "account": account, "kind": kind}
    if kind == Kind.REPORT:
        if Subscription.visible_to(member).filter(kind=kind).count() >= MOST_REPORTS:
            raise Conflict(_("You can have at most %(limit)d recurring reports.") % {"limit": MOST_REPORTS})
        if not given.question:
            raise Problem(_("Type a question first."))
        return change(member, Subscription(**whose, **usual(kind)), given)
    if not account:
        raise Problem(_("Choose an ad account first."))
    with transaction.atomic():
        subscription, _new = Subscription.objects.get_or_create(**whose, defaults=usual(kind))
        return change(member, subscription, given.model_copy(update={"paused": bool(given.paused)}))


def change(member: Member, subscription: Subscription, given: Change) -> Subscription:
    check(member, subscription, given)
    fields = given.model_dump(exclude_none=True, exclude={"channel_ids"}) | {"deleted": False}
    if given.at:
        fields["at"] = time(given.at.hour, given.at.minute)
    before = (subscription.timetable, subscription.paused, subscription.deleted)
    for name, value in fields.items():
        setattr(subscription, name, value)
    if before != (subscription.timetable, subscription.paused, subscription.deleted):
        subscription.since = timezone.now()
    with transaction.atomic():
        # Not `last_day`, which a scheduler may be moving on this moment.
        subscription.save(update_fields=None if subscription._state.adding else [*fields, "since"])
        if given.channel_ids is not None:
            subscription.channels.set(Channel.visible_to(member).filter(id__in=given.channel_ids))
        audit.record(member, "subscription.save", subscription, paused=subscription.paused)
    return subscription


def check(member: Member, subscription: Subscription, given: Change) -> None:
    if given.time_zone and given.time_zone not in available_timezones():
        raise Problem(_("There is no such time zone. Name one like Asia/Shanghai."))
    if given.at and given.at.tzinfo:
        raise Problem(_("Give the time without an offset, and name its time zone apart."))
    if given.language and given.language not in dict(settings.LANGUAGES):
        raise Problem(_("The language must be en or zh-hans."))
    if (ids := set(given.channel_ids or ())) and Channel.visible_to(member).filter(id__in=ids).count() < len(ids):
        raise Problem(_("Choose among your own channels."))
    if subscription.kind != Kind.REPORT:
        if given.question or given.cadence not in (None, subscription.cadence):
            raise Problem(_("Only a recurring report has a question and a cadence of its own."))
    elif given.question not in (None, subscription.question):
        try_out(member, subscription.account, given.question or "")


def try_out(member: Member, account: AdAccount | None, question: str) -> None:
    envelope = ask_alone(member, account, question, account.today() if account else timezone.localdate())
    if envelope.status != "success":
        raise Problem(
            _("Asked alone, this question gets no answer: %(text)s") % {"text": envelope.additionalOutput.text}
        )


@transaction.atomic
def delete(member: Member, subscription: Subscription) -> None:
    """What it has sent is kept."""
    audit.record(member, "subscription.delete", subscription)
    if subscription.kind == Kind.REPORT:
        subscription.delete()
    else:
        subscription.channels.clear()
        Subscription.objects.filter(id=subscription.id).update(deleted=True)
