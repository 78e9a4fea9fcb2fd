"""The daily digest of what is due, and the weekly one of what was done and what is asked for."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import partial

from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from apps.accounts.notices import keepers_of
from apps.evaluation.cases.masking import mask
from apps.outbox.message import Line, Message, one_line
from apps.tickets import telling
from apps.tickets.models import WORKED_ON, Event, Rules, State, Subscription, Ticket
from apps.tickets.rules import daily, local, weekly

LISTED = 10
DAY, WEEK = timedelta(days=1), timedelta(days=7)


def due(rules: Rules, now: datetime) -> tuple[date | None, date | None]:
    return (
        daily(rules).due_day(now, rules.since, rules.last_daily),
        weekly(rules).due_day(now, rules.since, rules.last_weekly),
    )


def send_due(rules: Rules, now: datetime) -> None:
    """Under the lock, so the notices commit together with the day that says they were sent."""
    day, review_day = due(rules, now)
    if day and is_eventful(now - DAY, *WORKED_ON):
        send(rules, "daily", partial(daily_digest, rules, day, now))
    if review_day and is_eventful(now - WEEK, *WORKED_ON, State.PROPOSED):
        send(rules, "weekly", partial(weekly_digest, rules, review_day, now))
    rules.last_daily, rules.last_weekly = day or rules.last_daily, review_day or rules.last_weekly
    rules.save(update_fields=["last_daily", "last_weekly"])


def is_eventful(since: datetime, *standing: State) -> bool:
    return Ticket.objects.filter(Q(state__in=standing) | Q(created_at__gt=since) | Q(closed_at__gt=since)).exists()


def send(rules: Rules, cadence: str, word: Callable[[], Message]) -> None:
    declined = set(Subscription.objects.filter(**{cadence: False}).values_list("member", flat=True))
    telling.send([each for each in keepers_of(None) if each.id not in declined], word, rules.organisation_id)


def daily_digest(rules: Rules, day: date, now: datetime) -> Message:
    soon = Ticket.counted().filter(state__in=WORKED_ON, deadline__gt=now, deadline__lte=now + DAY).order_by("deadline")
    lines = [
        *figures(now - DAY, now),
        *section(_("Overdue"), overdue(now), partial(owed, rules)),
        *section(_("Due within a day"), soon, partial(owed, rules)),
    ]
    title = _("Tickets on %(day)s") % {"day": day.isoformat()}
    return Message(title=title, lines=lines, path=reverse("tickets:board"))


def weekly_digest(rules: Rules, day: date, now: datetime) -> Message:
    lines = [
        *figures(now - WEEK, now),
        *section(_("Requests to review"), Ticket.ranked_requests(), wanted),
        *section(_("Overdue"), overdue(now), partial(owed, rules)),
    ]
    title = _("Tickets in the week to %(day)s") % {"day": day.isoformat()}
    return Message(title=title, lines=lines, path=reverse("tickets:review"))


def figures(since: datetime, now: datetime) -> list[Line]:
    resolved = Ticket.objects.filter(state=State.RESOLVED, closed_at__gt=since, closed_at__lte=now)
    facts = {
        "opened": Ticket.objects.filter(created_at__gt=since, created_at__lte=now).count(),
        "resolved": resolved.count(),
        "met": resolved.exclude(closed_at__gt=F("deadline")).count(),
        "broke": Event.objects.filter(verb="regress", created_at__gt=since, created_at__lte=now).count(),
        "open": Ticket.objects.filter(state__in=WORKED_ON).count(),
    }
    words = _("Opened %(opened)d, resolved %(resolved)d (%(met)d in time), broke again %(broke)d, still open %(open)d.")
    return [Line(text=words % facts)]


def overdue(now: datetime) -> QuerySet[Ticket]:
    return Ticket.counted().filter(state__in=WORKED_ON, deadline__lte=now).order_by("deadline")


def section(heading: str, tickets: QuerySet[Ticket], note: Callable[[Ticket], str]) -> list[Line]:
    if not (count := tickets.count()):
        return []
    lines = [one_line(f"• {Truncator(str(each)).chars(80)} · {note(each)}") for each in tickets[:LISTED]]
    rest = [_("And %(count)d more.") % {"count": count - LISTED}] if count > LISTED else []
    return [Line(text=f"{heading} ({count})", is_heading=True), *(Line(text=each) for each in [*lines, *rest])]


def owed(rules: Rules, ticket: Ticket) -> str:
    assert ticket.deadline
    return f"{mask(str(ticket.owner or _('No owner')))} · {local(rules, ticket.deadline)}"


def wanted(ticket: Ticket) -> str:
    return _("Askers: %(count)d") % {"count": ticket.asker_count}
