from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import BaseModel, ConfigDict, Field

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.agents.console import actions, gate, versions
from apps.configuration.settings import Settings
from apps.core.api import paged
from apps.llm.prompts import shipped
from apps.releases.actions import previous
from apps.releases.comparison import Line
from apps.releases.models import Release, Version

router = Router(auth=Key(Role.OPERATOR), tags=["assistant"])


class AssistantState(BaseModel):
    in_force: int = Field(description="0 is the defaults.")
    latest: int = Field(description="What to send as `based_on`.")
    draft: int | None
    rolls_back_to: int | None
    settings: Settings = Field(description="Of the version in force.")


class AssistantVersion(Schema):
    number: int
    note: str
    author: str | None
    created_at: datetime
    published_at: datetime | None

    @staticmethod
    def resolve_author(version: Version) -> str | None:
        return version.author.username if version.author else None


class AssistantVersionDetail(AssistantVersion):
    settings: Settings
    objections: list[str] = Field(description="Why it cannot be published now.")

    @staticmethod
    def resolve_settings(version: Version) -> Settings:
        return versions.settings_of(version)

    @staticmethod
    def resolve_objections(version: Version) -> list[str]:
        return gate.objections(version)


class NewAssistantVersion(BaseModel):
    model_config = ConfigDict(extra="forbid")

    settings: Settings = Field(description="A setting that is left out keeps its value.")
    based_on: int = Field(ge=0, description="The latest number that you have seen. If there is a later one, 409.")
    note: str = Field("", max_length=200)
    start_from: int | None = Field(None, description="By default the draft, or else the version in force.")


class AssistantComparison(BaseModel):
    stretches: list[list[Line]]


class ShippedPrompt(Schema):
    name: str
    text: str


def ours(request: HttpRequest) -> Release:
    return versions.release_of(member_of(request).organisation_id)


@router.get("/assistant", response=AssistantState)
def get_assistant(request: HttpRequest) -> AssistantState:
    release = ours(request)
    return AssistantState(
        in_force=versions.in_force(release).number,
        latest=versions.latest(release).number,
        draft=release.draft.number if release.draft else None,
        rolls_back_to=next(reversed(previous(release)), None),
        settings=versions.settings_of(versions.in_force(release)),
    )


@router.get("/assistant/versions", response=list[AssistantVersion])
@paged
def list_assistant_versions(request: HttpRequest) -> QuerySet[Version]:
    return ours(request).versions.select_related("author").defer("content").order_by("-number")


@router.post("/assistant/versions", response={201: AssistantVersionDetail})
def save_assistant_version(request: HttpRequest, body: NewAssistantVersion) -> Status[Version]:
    """Saves a draft. If nothing changes, it gives the version that already says so."""
    changes = body.settings.model_dump(exclude_unset=True)
    return Status(201, actions.save_version(member_of(request), changes, body.based_on, body.note, body.start_from))


@router.get("/assistant/versions/{int:number}", response=AssistantVersionDetail)
def get_assistant_version(request: HttpRequest, number: int) -> Version:
    return versions.numbered(ours(request), number)


@router.post("/assistant/versions/{int:number}/publish", response=AssistantVersion)
def publish_assistant_version(request: HttpRequest, number: int) -> Version:
    """409, with the reasons, when the gate refuses it."""
    return actions.publish_version(member_of(request), number)


@router.post("/assistant/rollback", response=AssistantVersion)
def roll_assistant_back(request: HttpRequest) -> Version:
    """Returns to what was in force before the last publication."""
    return actions.roll_back(member_of(request))


@router.get("/assistant/comparison", response=AssistantComparison)
def compare_assistant_versions(request: HttpRequest, old: int, new: int) -> AssistantComparison:
    """Changed lines of YAML, with a few around them."""
    release = ours(request)
    pair = (versions.numbered(release, number) for number in (old, new))
    return AssistantComparison(stretches=versions.differences(*pair))


@router.get("/assistant/prompts", response=list[ShippedPrompt])
@paged
def list_shipped_prompts(request: HttpRequest) -> list[dict[str, str]]:
    """What `settings.prompts` can replace."""
    return [{"name": name, "text": text} for name, text in shipped().items()]
