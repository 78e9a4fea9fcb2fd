"""Takes a live story offline when it keeps failing or being rated down, and tells its owner."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from apps.accounts.notices import keepers_of, notify_owner
from apps.agents.languages import language_of
from apps.stories import actions
from apps.stories.models import Outcome, StoredStory, StoryRun
from apps.stories.upkeep.models import Withdrawal
from apps.stories.upkeep.signals import withdrawn
from apps.traces.actions import rated
from apps.traces.models import Rating, Trace

WINDOW = timedelta(days=7)
# Only each asker's latest runs count, so that nobody outvotes the others by asking again and again.
LATEST_RUNS, RUNS_AN_ASKER = 50, 4
FEWEST_ASKERS = 3
FAILURES = (Outcome.FAILED, Outcome.HANDED_OVER)


@dataclass(frozen=True)
class Rule:
    cause: Withdrawal.Cause
    judged: Q
    # A field of the runs, and its values that count against the story.
    field: str
    bad: tuple[str, ...]
    fewest: int
    share: float


FAILING = Rule(
    Withdrawal.Cause.FAILING,
    Q(outcome__in=[Outcome.ANSWERED, *FAILURES], is_excused=False),
    "outcome",
    FAILURES,
    8,
    0.5,
)
# After a hand-over the rating is the policy's. People rate bad answers more readily than good ones, hence the share.
DISLIKED = Rule(
    Withdrawal.Cause.DISLIKED,
    Q(outcome=Outcome.ANSWERED, trace__rating__in=Rating.values),
    "trace__rating",
    (Rating.DOWN,),
    5,
    0.6,
)


@receiver(post_save, sender=StoryRun)
def after_run(instance: StoryRun, **_others: Any) -> None:
    if instance.outcome in FAILURES and not instance.is_excused:
        review(instance.story, instance.version, FAILING)


@receiver(rated)
def after_rating(trace: Trace, **_others: Any) -> None:
    if trace.rating == Rating.DOWN:
        for run in StoryRun.objects.filter(trace=trace, outcome=Outcome.ANSWERED).select_related("story"):
            review(run.story, run.version, DISLIKED)


def review(story: StoredStory, version: int, rule: Rule) -> None:
    # The lock is the organisation's, so it is taken only when there is a case.
    if not case_against(story, version, rule):
        return
    with transaction.atomic():
        stable = actions.locked(story.organisation, story).stable
        if stable and stable.number == version and (case := case_against(story, version, rule)):
            withdraw(*case)


def case_against(story: StoredStory, version: int, rule: Rule) -> tuple[Withdrawal, list[UUID]] | None:
    """The withdrawal that is due, unsaved, and the ids of the bad runs' traces."""
    turn = Window(RowNumber(), partition_by=F("trace__member"), order_by="-created_at")
    latest = runs_since_withdrawal(story, version).filter(rule.judged).annotate(turn=turn)
    counted = latest.filter(turn__lte=RUNS_AN_ASKER).order_by("-created_at")
    runs = list(counted.values_list("trace", "trace__member", rule.field)[:LATEST_RUNS])
    bad = [(trace, asker) for trace, asker, value in runs if value in rule.bad]
    askers = len({asker for _trace, asker in bad})
    if len(bad) < max(rule.fewest, rule.share * len(runs)) or askers < FEWEST_ASKERS:
        return None
    figures = {"bad": len(bad), "judged": len(runs), "askers": askers}
    due = Withdrawal(organisation_id=story.organisation_id, story=story, version=version, cause=rule.cause, **figures)
    return due, [trace for trace, _asker in bad]


def runs_since_withdrawal(story: StoredStory, version: int) -> QuerySet[StoryRun]:
    """An operator who publishes a version again, say once its tool is back, gives it a clean record."""
    earlier = Withdrawal.objects.filter(story=story, version=version).values_list("created_at", flat=True)
    since = max([timezone.now() - WINDOW, *earlier])
    return StoryRun.objects.filter(story=story, version=version, created_at__gt=since)


def withdraw(withdrawal: Withdrawal, trace_ids: list[UUID]) -> None:
    story = withdrawal.story
    withdrawal.save()
    keepers = keepers_of(story.owner_id)
    with translation.override(language_of(keepers[0]) if keepers else "en"):
        actions.take_offline(story.organisation, story, withdrawal.reason)
    notify_owner(story.owner_id, partial(notice_of, withdrawal), story.get_absolute_url())
    withdrawn.send(Withdrawal, withdrawal=withdrawal, traces=Trace.objects.filter(id__in=trace_ids))


def notice_of(withdrawal: Withdrawal) -> str:
    facts = {"title": withdrawal.story.title, "reason": withdrawal.reason}
    return _("The story “%(title)s” is withdrawn. %(reason)s") % facts
