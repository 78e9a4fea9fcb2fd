"""What a right answer is like."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, field_validator

from apps.core.errors import Problem
from apps.tools.checking import check_schema

MAX_PHRASES, MAX_TOOLS = 50, 20

Phrase = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]


class ExpectedCall(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
    arguments: dict[str, JsonValue] = Field({}, description="The call may have more.")


class Expectation(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    status: Literal["success", "unsupported", "waiting"] | None = Field(
        None, description="Answered, declined, or put up for confirmation. With none, it must not be declined."
    )
    route: Literal["workflow", "story", "policy"] | None = None
    tools: list[ExpectedCall] = Field([], max_length=MAX_TOOLS, description="Called, or put up for confirmation.")
    must_contain: list[Phrase] = Field([], max_length=MAX_PHRASES)
    must_not_contain: list[Phrase] = Field([], max_length=MAX_PHRASES)
    reference: str = Field("", max_length=10_000, description="A right answer, for a model or a person to judge by.")
    output_schema: dict[str, JsonValue] | None = None
    max_latency_ms: int | None = Field(None, gt=0, le=3_600_000)
    code: str = Field("", max_length=20_000, description="Python that defines check(answer).")

    @field_validator("tools", mode="before")
    @classmethod
    def named(cls, tools: object) -> object:
        return (
            [{"name": each} if isinstance(each, str) else each for each in tools] if isinstance(tools, list) else tools
        )

    @field_validator("must_contain", "must_not_contain")
    @classmethod
    def distinct(cls, phrases: list[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, phrases)))

    @field_validator("reference", "code")
    @classmethod
    def stripped(cls, text: str) -> str:
        return text.replace("\r\n", "\n").strip()

    @field_validator("output_schema")
    @classmethod
    def valid(cls, schema: dict[str, JsonValue] | None) -> dict[str, JsonValue] | None:
        try:
            check_schema(schema or {})
        except Problem as problem:
            raise ValueError(str(problem)) from None
        return schema or None

    @property
    def is_checkable(self) -> bool:
        """Whether it states something that code can judge. A reference answer takes a model or a person."""
        return any(value for name, value in self if name != "reference")

    def stored(self) -> dict[str, JsonValue]:
        return self.model_dump(mode="json", exclude_defaults=True)
