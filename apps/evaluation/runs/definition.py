"""What a task says, as the form, the API and the command give it."""

from datetime import date, time
from typing import Annotated, Any, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from apps.evaluation.runs.models import NIGHT, ZONE, Cadence, Judge, Method, Task
from apps.evaluation.scoring.expectation import Expectation

LONGEST_NAME, LONGEST_RUBRIC = 150, 4000

Number = Annotated[int, Field(ge=0, le=10**9)]


class Definition(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME)] = ""
    dataset_id: UUID
    dataset_version: Number | None = Field(None, description="With none, each run takes the latest.")
    method: Method = Method.GOLDEN
    rules: Expectation = Field(Expectation(), description="What every case must meet, under the method `rules`.")
    judge: Judge = Judge.CODE
    rubric: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_RUBRIC)] = ""
    configuration: Number | None = Field(None, description="Under A/B, side A. With none, the version in force.")
    configuration_b: Number | None = None
    account_id: UUID | None = Field(None, description="For cases that name no ad account.")
    today: date | None = Field(None, description="For cases that have no date. With none, the day a run starts.")
    threshold: float | None = Field(None, ge=0, le=1, description="A run that scores less opens a ticket.")
    cadence: Cadence = Cadence.MANUAL
    at: time = NIGHT
    weekday: int = Field(0, ge=0, le=6, description="0 is Monday.")
    time_zone: str = Field(ZONE, max_length=64)

    @classmethod
    def of(cls, task: Task) -> Self:
        return cls.model_validate(task, from_attributes=True)

    def stored(self) -> dict[str, Any]:
        """Without what its method and judge do not use, so that equal tasks compare equal."""
        return dict(self) | {
            "name": " ".join(self.name.split()),
            "rules": self.rules.stored() if self.method == Method.RULES else {},
            "rubric": "" if self.judge == Judge.CODE else self.rubric,
            "configuration_b": self.configuration_b if self.method == Method.AB else None,
            "at": self.at.replace(tzinfo=None),
        }
