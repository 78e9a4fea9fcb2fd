"""A time that somebody sent. Postgres takes offsets of up to 16 hours, and Python no year outside 1 to 9999."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime

EARLIEST, LATEST = datetime(1, 1, 3, tzinfo=UTC), datetime(9999, 12, 29, tzinfo=UTC)


def in_utc(moment: datetime) -> datetime:
    """The very ends of the calendar move inwards, so that the result can be shown in any zone."""
    return min(max(moment, EARLIEST), LATEST).astimezone(UTC)


Moment = Annotated[AwareDatetime, AfterValidator(in_utc)]
