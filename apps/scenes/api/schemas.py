from datetime import datetime
from typing import Any, Literal, Self
from uuid import UUID

from django.utils.translation import gettext as _
from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict, model_validator

from apps.releases.models import Version
from apps.releases.plans import STAGES, USES, Plan
from apps.scenes.engine import Result
from apps.scenes.program import Code

Json = dict[str, Any]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewExample(Strict):
    input: Any
    expected: Any = Field(None, description="Without it, any valid card will do.")


class NewScene(Strict):
    name: str
    kind: str = Field("", description="By default `own` with a schema, and otherwise `free`.")
    tool: str = ""
    requirement: str = ""
    own_schema: Json | None = Field(None, alias="schema")
    required: list[str] = []
    examples: list[NewExample] = []


class SceneChange(Strict):
    kind: str | None = None
    tool: str | None = Field(None, description="Blank unbinds it.")
    requirement: str | None = None
    own_schema: Json | None = Field(None, alias="schema")
    required: list[str] | None = None
    owner_id: UUID | None = None


class Source(Strict):
    code: str | None = None
    transforms: dict[str, str] | None = Field(None, description="In place of `code`: several, by name.")

    @model_validator(mode="after")
    def has_one(self) -> Self:
        if (self.code is None) == (self.transforms is None):
            raise ValueError(_("Give either code or transforms."))
        return self

    @property
    def given(self) -> Code:
        return self.transforms or self.code or ""


class NewSceneVersion(Source):
    note: str = ""
    based_on: int | None = Field(None, description="The latest version that you have seen. A newer one is a 409.")


class Trial(Source, NewExample):
    pass


class Chosen(Strict):
    version: int = Field(ge=1, lt=2**31)


class SceneRelease(Chosen):
    percent: int | None = Field(
        None, description="100 makes it stable, and less holds. Without it, it climbs `stages`."
    )
    stages: tuple[int, ...] = STAGES
    uses: int = Field(USES, description="The renders that a stage needs before it can pass.")

    @property
    def plan(self) -> Plan:
        return Plan(self.percent, self.stages, self.uses)


class ToRender(Strict):
    input: Any
    key: str | int | None = Field(None, description="Whose card it is. By default the caller's.")


class RenderedCard(BaseModel):
    card: Any
    version: int | None = Field(description="Null for the default card.")
    fallback: Literal["stable", "default"] | None


class Tried(BaseModel):
    transform: str
    card: Any
    cause: str | None
    error: str | None
    missing: list[str]
    ms: float
    printed: str
    others: list["Tried"]

    @classmethod
    def of(cls, result: Result) -> "Tried":
        return cls(
            transform=result.transform,
            card=result.card,
            cause=result.failure.cause.value if result.failure else None,
            error=result.failure.message if result.failure else None,
            missing=result.missing,
            ms=result.ms,
            printed=result.printed,
            others=[*map(cls.of, result.others)],
        )


class SceneKind(BaseModel):
    name: str
    label: str
    summary: str
    prompt: str
    target: Json


class SceneItem(Schema):
    id: UUID
    name: str
    kind: str
    tool: str
    requirement: str
    owner_id: UUID | None
    stable: int | None = Field(None, validation_alias="release.stable.number")
    canary: int | None = Field(None, validation_alias="release.canary.number")
    latest: int | None = Field(None, validation_alias="release.latest.number")
    percent: int = Field(0, validation_alias="release.percent")
    updated_at: datetime


class SceneDetail(SceneItem):
    required: list[str]
    target: Json = Field(description="The schema that its cards must fit.")


class SceneVersion(Schema):
    version: int = Field(validation_alias="number")
    note: str
    author_id: UUID | None
    created_at: datetime
    published_at: datetime | None
    code: str = Field(description="Of the first transform.")
    content: Json

    @staticmethod
    def resolve_code(version: Version) -> str:
        return str(next(iter(version.content["transforms"].values())))


class ExampleItem(Schema):
    id: UUID
    input: Any
    expected: Any


class RecordedInput(Schema):
    id: UUID
    input: Any
    shape: str
    cause: str = Field(description="Of its latest failure. Blank if it never failed.")
    message: str
    failed_version: int | None
    seen_at: datetime
