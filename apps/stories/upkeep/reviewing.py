"""A version against the story's own recent runs, from their recorded outputs: what would publishing it change?"""

from collections import Counter
from datetime import datetime
from uuid import UUID

from django.db import models
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field

from apps.accounts.models import Member
from apps.core.errors import Conflict
from apps.releases.models import Version
from apps.stories import actions
from apps.stories.definition import Story
from apps.stories.dispatch.loading import Live
from apps.stories.dispatch.matching import match_of
from apps.stories.evolution.cases import Case
from apps.stories.evolution.replay import rerun
from apps.stories.models import Outcome, StoredStory, StoryRun
from apps.stories.running import Result
from apps.tools.plans import NotRecorded

RUNS = 20
FINISHED = (Outcome.ANSWERED, Outcome.FAILED, Outcome.HANDED_OVER)


class Change(models.TextChoices):
    """The gravest first."""

    BREAKS = "breaks", _("No longer answered")
    UNMATCHED = "unmatched", _("No longer triggered")
    DIFFERS = "differs", _("Answered differently")
    MENDS = "mends", _("Now answered")
    UNKNOWN = "unknown", _("Cannot be replayed")
    SAME = "same", _("Unchanged")


class Difference(BaseModel):
    trace_id: UUID
    asked_at: datetime
    question: str
    rating: str
    change: Change
    before: str = Field(description="The answer's text, or why there is none.")
    after: str


class Review(BaseModel):
    version: int
    against: int | None = Field(description="The version in force. Without one, each run has the version that made it.")
    counts: dict[Change, int]
    runs: list[Difference]

    @property
    def changed(self) -> list[Difference]:
        return [each for each in self.runs if each.change != Change.SAME]


def review_of(story: StoredStory, version: Version) -> Review:
    latest = list(finished_runs(story).select_related("trace__member").order_by("-created_at")[:RUNS])
    stable, edited = story.release.stable, Live(story, version)
    earlier = [stable] if stable else story.release.versions.filter(number__in={run.version for run in latest})
    lives = {each.number: Live(story, each) for each in earlier}
    found = [difference_in(run, lives[stable.number if stable else run.version], edited) for run in latest]
    found.sort(key=lambda each: list(Change).index(each.change))
    counts = Counter(each.change for each in found)
    return Review(version=version.number, against=stable.number if stable else None, counts=counts, runs=found)


def difference_in(run: StoryRun, old: Live, new: Live) -> Difference:
    case = Case.of(run.trace)
    before, after = (rerun(each.story, case, run.question) for each in (old, new))
    is_lost = is_triggered(old, run.question, case) and not is_triggered(new, run.question, case)
    return Difference(
        trace_id=run.trace_id,
        asked_at=run.created_at,
        question=run.question,
        rating=run.trace.rating,
        change=Change.UNMATCHED if is_lost else change_between(before, after),
        before=before.text or before.error,
        after="" if is_lost else after.text or after.error,
    )


def is_triggered(live: Live, question: str, case: Case) -> bool:
    """By words alone, and whatever other stories there are."""
    with translation.override(case.language):
        return bool(live.triggers) and match_of(live, question, case.context).is_confident


def change_between(before: Result, after: Result) -> Change:
    if lacks_output(after) and not (lacks_output(before) and before.steps[-1].arguments == after.steps[-1].arguments):
        return Change.UNKNOWN
    match before.state == "answered", after.state == "answered":
        case True, True:
            return (
                Change.SAME if (before.blocks, calls_of(before)) == (after.blocks, calls_of(after)) else Change.DIFFERS
            )
        case True, False:
            return Change.BREAKS
        case False, True:
            return Change.MENDS
    return Change.UNKNOWN if after.state == before.state == "missing" else Change.SAME


def lacks_output(result: Result) -> bool:
    return isinstance(result.cause, NotRecorded)


def calls_of(result: Result) -> list[tuple[str, object]]:
    return [(each.tool.name, each.arguments) for each in result.calls if each.tool]


def keeps_answers(story: StoredStory, number: int, old: Story, new: Story) -> bool:
    """Whether the runs that version `number` answered come out the same."""
    answered = StoryRun.objects.filter(story=story, version=number, outcome=Outcome.ANSWERED)
    for run in answered.select_related("trace__member").order_by("-created_at")[:RUNS]:
        case = Case.of(run.trace)
        if rerun(old, case, run.question).blocks != rerun(new, case, run.question).blocks:
            return False
    return True


def needs_review(story: StoredStory, version: Version) -> bool:
    """It has never been in force, and there are runs to try it on."""
    return not version.published_at and finished_runs(story).exists()


def publish_unless_unseen(by: Member, story: StoredStory) -> None:
    """For publishing in bulk, which shows no differences."""
    if story.release.latest and needs_review(story, story.release.latest):
        raise Conflict(gettext("Publish it from its own page, which shows what would change in its answers."))
    actions.publish_story(by, story)


def finished_runs(story: StoredStory) -> models.QuerySet[StoryRun]:
    return StoryRun.objects.filter(story=story, outcome__in=FINISHED, is_excused=False)
