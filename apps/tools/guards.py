"""The rate limit and the breaker. Each decision is one statement, so processes cannot both take the last place."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Case, F, Q, When
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from apps.core.errors import Busy
from apps.core.replaying import is_replay
from apps.tools.models import Health, Registration
from apps.tools.tool import ToolFailed

MINUTE = timedelta(minutes=1)
FAILURES = 5  # in a row
REST = timedelta(seconds=30)


@contextmanager
def guarded(tool: Registration, version: int, calls_a_minute: int) -> Iterator[None]:
    """Raises `Busy` before anything is sent. Only a transient failure counts: a wrong argument says nothing."""
    if is_replay():
        yield
        return
    health = Health.objects.filter(tool=tool, version=version)
    if not admitted(tool, version, calls_a_minute):
        row = Health(organisation_id=tool.organisation_id, tool=tool, version=version, minute_began=Now())
        Health.objects.bulk_create([row], ignore_conflicts=True)
        if not admitted(tool, version, calls_a_minute):
            raise Busy(refusal(tool, calls_a_minute, health.filter(resting_until__gt=Now()).exists()))
    try:
        yield
    except ToolFailed as failure:
        if failure.transient:
            rest = Case(When(failures__gte=FAILURES - 1, then=Now() + REST))
            health.update(failures=F("failures") + 1, resting_until=rest)
        else:
            health.filter(failures__gt=0).update(failures=0, resting_until=None)
        raise
    health.filter(failures__gt=0).update(failures=0, resting_until=None)


def admitted(tool: Registration, version: int, calls_a_minute: int) -> bool:
    new_minute = Q(minute_began__lte=Now() - MINUTE)
    return bool(
        Health.objects.filter(
            new_minute | Q(calls__lt=calls_a_minute),
            Q(resting_until=None) | Q(resting_until__lte=Now()),
            tool=tool,
            version=version,
        ).update(
            calls=Case(When(new_minute, then=1), default=F("calls") + 1),
            minute_began=Case(When(new_minute, then=Now()), default=F("minute_began")),
            # After a rest one call tries the server, and the others wait for its outcome.
            resting_until=Case(When(resting_until__isnull=False, then=Now() + REST)),
        )
    )


def refusal(tool: Registration, calls_a_minute: int, resting: bool) -> str:
    facts = {"tool": tool.name, "limit": calls_a_minute, "seconds": REST.seconds}
    if resting:
        return _("%(tool)s keeps failing, so it is left alone for %(seconds)d seconds. Try again then.") % facts
    return _("%(tool)s has had its %(limit)d calls for this minute. Try again shortly.") % facts


def is_resting(tool: Registration, version: int) -> bool:
    return Health.objects.filter(tool=tool, version=version, resting_until__gt=Now()).exists()
