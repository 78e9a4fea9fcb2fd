"""Revisions of live stories, from the confirmed runs that they handed over at an assertion. Each is only a draft."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.accounts.notices import notify_owner
from apps.core.errors import Problem
from apps.stories import actions
from apps.stories.definition import Story
from apps.stories.evolution.cases import Case
from apps.stories.evolution.grouping import FEWEST_CASES
from apps.stories.evolution.privacy import Private
from apps.stories.evolution.replay import rerun
from apps.stories.evolution.trial import replayed, tried
from apps.stories.models import Outcome, StoredStory, StoryRun
from apps.stories.running import Result
from apps.stories.upkeep import grafting
from apps.stories.upkeep.reviewing import keeps_answers
from apps.stories.validation import faults_of
from apps.tools.plans import Assertion, AssertionBroken, Call, PlanStep, Read, Test, placed
from apps.tools.references import resolve


@dataclass(frozen=True)
class Stop:
    """A confirmed case, and where the version in force stops on it."""

    case: Case
    result: Result
    guard: Assertion

    @property
    def value(self) -> JsonValue:
        with suppress(Problem):
            return resolve(self.guard.test.left, self.result.known)
        return None

    @property
    def kind(self) -> tuple[str, str]:
        """Where a guard lists values, each new one may call for its own answer."""
        is_listed = grafting.listed_in(self.guard.test) is not None
        return self.result.place, json.dumps(self.value) if is_listed else ""


@dataclass(frozen=True)
class Revision:
    story: StoredStory
    based_on: int
    definition: Story
    note: str


def revisions(cases: Sequence[Case]) -> list[Revision]:
    """At most one a story, and none over a draft. It writes nothing."""
    by_trace, handed = {case.trace.id: case for case in cases}, defaultdict(list)
    runs = StoryRun.objects.filter(
        trace__in=by_trace, outcome=Outcome.HANDED_OVER, story__release__stable=F("story__release__latest")
    )
    for run in runs.select_related("story__release__stable").order_by("created_at"):
        handed[run.story].append(by_trace[run.trace_id])
    return [found for story, own in handed.items() if (found := revision_of(story, own))]


def revision_of(story: StoredStory, cases: Sequence[Case]) -> Revision | None:
    assert story.release.stable
    old, number = story.definition, story.release.stable.number
    # One that was proposed and passed over is not proposed again.
    known = list(story.release.versions.values_list("content", flat=True))
    for stops in stops_in(old, cases):
        alike = [each.case for each in stops]
        private = Private(alike)
        for new, words in attempts(old, stops):
            if new.dump() in known or faults_of(new) or set(private.held_by(new)) - set(private.held_by(old)):
                continue
            trial = replayed(new, alike)
            if not trial.rejection and keeps_answers(story, number, old, new):
                facts = {"place": stops[0].result.place, "agreeing": len(trial.agreeing), "cases": len(alike)}
                return Revision(story, number, new, words % facts)
    return None


def stops_in(story: Story, cases: Sequence[Case]) -> list[list[Stop]]:
    """Those of a kind together, the commonest first."""
    kinds = defaultdict(list)
    for case in cases:
        result = rerun(story, case)
        if isinstance(result.cause, AssertionBroken) and isinstance(guard := result.steps[-1].step, Assertion):
            stop = Stop(case, result, guard)
            kinds[stop.kind].append(stop)
    return sorted((each for each in kinds.values() if len(each) >= FEWEST_CASES), key=len, reverse=True)


def attempts(story: Story, stops: Sequence[Stop]) -> Iterator[tuple[Story, str]]:
    """The smaller change first, each with the words of its note."""
    last = stops[-1]
    if test := grafting.wider(last.guard.test, [each.value for each in stops]):
        words = _("A wider guard at %(place)s. It agrees with %(agreeing)d of %(cases)d confirmed hand-overs.")
        yield grafting.with_test(story, last.result.place, test), words
    trial = tried([each.case for each in stops])
    if trial.story and not trial.rejection:
        words = _("A new branch at %(place)s. It agrees with %(agreeing)d of %(cases)d confirmed hand-overs.")
        # The two may be too large together, or the learnt one may need a slot that the story lacks.
        with suppress(Problem):
            yield branched(story, trial.story, next(each for each in stops if each.case in trial.agreeing)), words


def branched(story: Story, learnt: Story, stop: Stop) -> Story:
    """`learnt` starts from nothing, so it takes the story's names for the slots and the calls that they share."""
    own, theirs = stop.result, rerun(learnt, stop.case)
    taken = {*own.known, *ids_in(story)}
    names = {id: free_name(id, taken) for id in ids_in(learnt)}
    for name, value in theirs.slots.items():
        if ours := next((key for key, each in own.slots.items() if str(each) == str(value)), None):
            names |= {name + suffix: ours + suffix for suffix in ("", "_before", "_days")}
    made = calls_in(own)
    shared = {id: ours for id, call in calls_in(theirs).items() for ours, each in made.items() if each == call}
    learnt = grafting.renamed(learnt, names | shared)
    steps: list[PlanStep] = grafting.without_calls(learnt.steps, made)
    if grafting.listed_in(stop.guard.test) is not None:
        # Any other value is still unknown.
        only = Test(left=stop.guard.test.left, operator="in", right=[stop.value])
        steps.insert(0, Assertion(test=only, message=stop.guard.message))
    return Story.read(grafting.with_branch(story, own.place, steps, learnt.reply).dump())


def ids_in(story: Story) -> list[str]:
    return [step.id for _place, step in placed(story.steps) if isinstance(step, Call | Read)]


def calls_in(result: Result) -> dict[str, tuple[str, object]]:
    return {each.step.id: (each.step.tool, each.arguments) for each in result.calls if isinstance(each.step, Call)}


def free_name(name: str, taken: set[str]) -> str:
    return free_name(f"{name}_new", taken) if name in taken else name


def propose(found: Sequence[Revision]) -> list[str]:
    """In a transaction. The names of the stories that got a draft: one that has changed meanwhile gets none."""
    return [each.story.name for each in found if saved(each)]


def saved(revision: Revision) -> bool:
    story = revision.story
    try:
        release = actions.locked(story.organisation, story)
    except Problem:
        return False
    if not (release.stable and release.stable == release.latest and release.stable.number == revision.based_on):
        return False
    version = actions.save_version(story.organisation, story, revision.definition, note=revision.note)
    notify_owner(
        story.owner_id,
        lambda: _("A revision of the story “%(title)s” awaits your approval.") % {"title": story.title},
        reverse("upkeep:review", args=[story.id, version.number]),
    )
    return True
