"""What the API for stories takes and gives."""

from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.utils.translation import gettext as _
from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict, model_validator

from apps.core.yamls import parse_yaml
from apps.releases.comparison import Line
from apps.stories.console import drafts
from apps.stories.console.trial import MAX_QUESTION
from apps.stories.models import Origin, Outcome, StoredStory
from apps.stories.validation import Fault
from apps.tools.models import State


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class StorySource(Strict):
    definition: dict[str, Any] | None = None
    yaml: str | None = Field(None, description="The definition as YAML, in place of `definition`.")

    @model_validator(mode="after")
    def has_one(self) -> Self:
        if (self.definition is None) == (self.yaml is None):
            raise ValueError(_("Give either definition or yaml."))
        return self

    def draft(self) -> drafts.Draft:
        return drafts.draft_from(self.definition if self.yaml is None else parse_yaml(self.yaml))


class StorySave(StorySource):
    note: str = ""
    publish: bool = False


class NewStory(StorySave):
    name: str


class NewStoryVersion(StorySave):
    based_on: int | None = Field(None, description="The latest version that you have seen. A newer one is a 409.")


class StoryChange(Strict):
    owner_id: UUID


class StoryVersionChoice(Strict):
    version: int | None = Field(None, ge=1, le=10**9)


class StoryQuestion(Strict):
    question: str = Field(min_length=1, max_length=MAX_QUESTION)
    account_id: UUID | None = None


class UnsavedDryRun(StoryQuestion, StorySource):
    pass


class SavedDryRun(StoryQuestion, StoryVersionChoice):
    pass


class StoryItem(Schema):
    id: UUID
    name: str
    title: str
    state: State
    origin: Origin
    owner_id: UUID | None
    tools: list[str]
    stable: int | None = Field(None, alias="release.stable.number")
    release_id: UUID
    canary: int | None = Field(None, alias="release.canary.number")
    percent: int = Field(0, alias="release.percent", description="Of users, who get the canary.")
    latest: int | None = Field(None, alias="release.latest.number")
    withdrawn_because: str
    updated_at: datetime


class StoryDetail(StoryItem):
    definition: dict[str, Any] = Field(description="Of the version in force, or else the latest.")

    @staticmethod
    def resolve_definition(story: StoredStory) -> dict[str, Any]:
        return story.definition.dump()


class StoryVersionItem(Schema):
    number: int
    note: str
    author_id: UUID | None
    created_at: datetime
    published_at: datetime | None


class StoryVersionDetail(StoryVersionItem):
    definition: dict[str, Any] = Field(alias="content")


class StoryRunItem(Schema):
    trace_id: UUID
    version: int
    question: str
    outcome: Outcome
    slots: dict[str, Any]
    place: str
    error: str
    duration_ms: float
    created_at: datetime


class StoryFaults(BaseModel):
    faults: list[Fault]


class StoryComparison(BaseModel):
    stretches: list[list[Line]]
