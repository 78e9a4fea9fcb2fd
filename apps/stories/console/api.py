from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import File, Router, Status, UploadedFile

from apps.accounts.access import Key, member_of
from apps.accounts.models import Member, Role
from apps.core.api import paged
from apps.core.lists import search
from apps.releases.api import Publication
from apps.releases.comparison import compare
from apps.releases.models import Version
from apps.stories import actions
from apps.stories.console import drafts, skill
from apps.stories.console.lookup import SEARCHED, latest_of, stories, story_with, version_of
from apps.stories.console.savings import Savings, savings_of
from apps.stories.console.schemas import (
    NewStory,
    NewStoryVersion,
    SavedDryRun,
    StoryChange,
    StoryComparison,
    StoryDetail,
    StoryFaults,
    StoryItem,
    StoryRunItem,
    StorySource,
    StoryVersionDetail,
    StoryVersionItem,
    UnsavedDryRun,
)
from apps.stories.console.statistics import RunStatistics, runs_of, statistics_of
from apps.stories.console.trial import DryRun, dry_run
from apps.stories.definition import Story
from apps.stories.models import Origin, Outcome, StoredStory, StoryRun
from apps.stories.validation import faults_of
from apps.tools.models import State
from apps.tools.statistics import Period

router = Router(auth=Key(Role.OPERATOR), tags=["stories"])


@router.get("/stories", response=list[StoryItem])
@paged
def list_stories(
    request: HttpRequest, q: str = "", state: State | None = None, origin: Origin | None = None
) -> QuerySet[StoredStory]:
    filters = {key: value for key, value in (("state", state), ("origin", origin)) if value}
    return search(stories().filter(**filters), SEARCHED, q).order_by("name")


@router.post("/stories", response={201: StoryDetail})
def create_story(request: HttpRequest, body: NewStory) -> Status[StoredStory]:
    definition = Story.read(body.draft())
    return Status(
        201, actions.create_story(member_of(request), body.name, definition, note=body.note, publish=body.publish)
    )


@router.get("/stories/statistics", response=Savings)
def route_statistics(request: HttpRequest) -> Savings:
    """The turns of each of the last 30 days by route, and an estimate of what stories saved."""
    return savings_of()


@router.post("/stories/validate", response=StoryFaults)
def validate_story(request: HttpRequest, body: StorySource) -> StoryFaults:
    """What would keep this definition from being published."""
    definition = drafts.read(body.draft())
    return StoryFaults(faults=definition if isinstance(definition, list) else faults_of(definition))


@router.post("/stories/dry-run", response=DryRun)
def dry_run_unsaved(request: HttpRequest, body: UnsavedDryRun) -> DryRun:
    """Reads are real, and it stops at the first write."""
    return dry_run(member_of(request), Story.read(body.draft()), body.question, body.account_id)


@router.post("/stories/imports", response=skill.ImportedStory)
def import_story(request: HttpRequest, file: File[UploadedFile]) -> skill.ImportedStory:
    """A SKILL.md becomes a draft: of a new story, or of the one that has its name."""
    return skill.import_file(member_of(request), file)


@router.get("/stories/{name}", response=StoryDetail)
def get_story(request: HttpRequest, name: str) -> StoredStory:
    return story_with(name=name)


@router.patch("/stories/{name}", response=StoryDetail)
def change_story(request: HttpRequest, name: str, body: StoryChange) -> StoredStory:
    actions.set_owner(member_of(request), story := story_with(name=name), get_object_or_404(Member, id=body.owner_id))
    return story


@router.delete("/stories/{name}", response={204: None})
def delete_story(request: HttpRequest, name: str) -> Status[None]:
    actions.delete_story(member_of(request), story_with(name=name))
    return Status(204, None)


@router.get("/stories/{name}/versions", response=list[StoryVersionItem])
@paged
def list_story_versions(request: HttpRequest, name: str) -> QuerySet[Version]:
    return story_with(name=name).release.versions.defer("content").order_by("-number")


@router.post("/stories/{name}/versions", response={201: StoryVersionDetail})
def save_story_version(request: HttpRequest, name: str, body: NewStoryVersion) -> Status[Version]:
    operator, story, definition = member_of(request), story_with(name=name), Story.read(body.draft())
    with transaction.atomic():
        version = actions.save_version(operator, story, definition, note=body.note, based_on=body.based_on)
        if body.publish:
            actions.publish_story(operator, story, version.number)
    return Status(201, version_of(story, version.number))


@router.get("/stories/{name}/versions/{number}", response=StoryVersionDetail)
def get_story_version(request: HttpRequest, name: str, number: int) -> Version:
    return version_of(story_with(name=name), number)


@router.get("/stories/{name}/comparison", response=StoryComparison)
def compare_story_versions(request: HttpRequest, name: str, old: int = 1, new: int | None = None) -> StoryComparison:
    """As lines of YAML. By default, the first version with the latest."""
    story = story_with(name=name)
    after = latest_of(story) if new is None else version_of(story, new)
    return StoryComparison(stretches=compare(version_of(story, old).content, after.content))


@router.post("/stories/{name}/publish", response=StoryDetail)
def publish_story(request: HttpRequest, name: str, body: Publication | None = None) -> StoredStory:
    """By default the latest version."""
    body = body or Publication()
    actions.publish_story(member_of(request), story := story_with(name=name), body.version, body.plan())
    return story


@router.post("/stories/{name}/rollback", response=StoryDetail)
def roll_story_back(request: HttpRequest, name: str) -> StoredStory:
    actions.roll_back(member_of(request), story := story_with(name=name))
    return story


@router.post("/stories/{name}/offline", response=StoryDetail)
def take_story_offline(request: HttpRequest, name: str) -> StoredStory:
    actions.take_offline(member_of(request), story := story_with(name=name))
    return story


@router.post("/stories/{name}/dry-run", response=DryRun)
def dry_run_saved(request: HttpRequest, name: str, body: SavedDryRun) -> DryRun:
    """By default of the version in force, or else the latest."""
    story = story_with(name=name)
    definition = Story.model_validate(version_of(story, body.version).content) if body.version else story.definition
    return dry_run(member_of(request), definition, body.question, body.account_id)


@router.get("/stories/{name}/runs", response=list[StoryRunItem])
@paged
def list_story_runs(request: HttpRequest, name: str, outcome: Outcome | None = None) -> QuerySet[StoryRun]:
    runs = runs_of(story_with(name=name)).defer("outputs").order_by("-created_at", "id")
    return runs.filter(outcome=outcome) if outcome else runs


@router.get("/stories/{name}/statistics", response=RunStatistics)
def story_statistics(request: HttpRequest, name: str, period: Period = "7d") -> RunStatistics:
    return statistics_of(story_with(name=name), period)


@router.get("/stories/{name}/export")
def export_story(request: HttpRequest, name: str) -> HttpResponse:
    """The version in force, or else the latest, as a SKILL.md."""
    return skill.export(member_of(request), story_with(name=name))
