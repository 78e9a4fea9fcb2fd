"""A span of days, and the spans that it is compared with."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict

Unit = Literal["days", "week", "month", "quarter", "year"]


class Period(BaseModel):
    """Both ends are included. `unit` is the calendar unit that it was named as, whole or to date."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    start: date
    end: date
    unit: Unit = "days"

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1
