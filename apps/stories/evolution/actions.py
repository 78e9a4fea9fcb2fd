from itertools import count
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.access import require
from apps.accounts.models import Member, Role
from apps.accounts.notices import notify
from apps.core.errors import Conflict
from apps.stories import actions as stories
from apps.stories.definition import MAX_SAMPLES, Story
from apps.stories.evolution.cases import confirmed_traces
from apps.stories.evolution.grouping import FEWEST_CASES
from apps.stories.evolution.models import Candidate, ConfirmedRun, EvolutionSettings
from apps.stories.models import Origin, StoredStory
from apps.tools.actions import By, take_turns
from apps.traces.models import Rating, Route, Status, Trace

STAFF = (Role.OPERATOR, Role.ANNOTATOR)


@transaction.atomic
def confirm(trace: Trace, by: Member) -> None:
    """Make a run of the policy a confirmed case, on the word of staff."""
    require(by, STAFF)
    if (trace.route, trace.status) != (Route.POLICY, Status.SUCCESS):
        raise Conflict(_("Only an answer of the policy can be confirmed."))
    ConfirmedRun.objects.update_or_create(trace=trace, defaults={"by": by, "organisation_id": trace.organisation_id})
    audit.record(by, "trace.confirm", trace)


@transaction.atomic
def unconfirm(trace: Trace, by: Member) -> None:
    require(by, STAFF)
    if ConfirmedRun.objects.filter(trace=trace).delete()[0]:
        audit.record(by, "trace.unconfirm", trace)


def follow_rating(trace: Trace, **_signal: Any) -> None:
    """Staff confirmed it before its asker thought again."""
    if trace.rating != Rating.UP:
        ConfirmedRun.objects.filter(trace=trace).delete()


def evidence() -> set[UUID]:
    """The traces that stories were learnt from, or wait to be."""
    standing = Candidate.objects.filter(state__in=[Candidate.State.LIVE, Candidate.State.WAITING])
    return {each for candidate in standing for each in candidate.trace_ids}


def settings_of(organisation_id: UUID) -> EvolutionSettings:
    return EvolutionSettings.objects.first() or EvolutionSettings(organisation_id=organisation_id)


@transaction.atomic
def choose(by: Member, nightly: bool, needs_approval: bool) -> EvolutionSettings:
    settings = settings_of(take_turns(by).id)
    settings.nightly, settings.needs_approval = nightly, needs_approval
    settings.save()
    audit.record(by, "evolution.change", by.organisation, nightly=nightly, needs_approval=needs_approval)
    return settings


def free_name(wanted: str, candidate: Candidate) -> str:
    others = Candidate.objects.exclude(id=candidate.id)
    names = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
    return next(each for each in names if stories.is_free(each) and not others.filter(name=each).exists())


def still_confirmed(candidate: Candidate) -> int:
    return (
        confirmed_traces().filter(id__in=[each.trace_id for each in candidate.replayed if not each.difference]).count()
    )


def ask_for_approval(candidate: Candidate) -> None:
    text = _("A learnt story awaits approval: %(title)s") % {"title": candidate.title}
    for operator in Member.objects.filter(role=Role.OPERATOR, is_active=True, organisation=candidate.organisation_id):
        notify(operator, text, candidate.get_absolute_url())


@transaction.atomic
def admit(by: By, candidate: Candidate) -> StoredStory:
    """Put a waiting candidate in force."""
    definition = waiting(by, candidate)
    if still_confirmed(candidate) < FEWEST_CASES:
        raise Conflict(_("Too few of its cases are still confirmed."))
    note = _("Learnt from %(count)d confirmed cases") % {"count": candidate.agreeing}
    if candidate.extends:
        story = extended(by, candidate, definition, note)
    else:
        candidate.name = free_name(candidate.name, candidate)
        operators = Member.objects.filter(role=Role.OPERATOR, is_active=True, organisation=candidate.organisation_id)
        owner = by if isinstance(by, Member) else operators.order_by("created_at").first()
        story = stories.create_story(
            by, candidate.name, definition, origin=Origin.EVOLVED, owner=owner, note=note, publish=True
        )
    candidate.story = story
    decide(by, candidate, Candidate.State.LIVE, "candidate.admit")
    return story


def extended(by: By, candidate: Candidate, definition: Story, note: str) -> StoredStory:
    """The story may have been edited since, so only the samples are taken over."""
    story = candidate.story
    if not (story and stories.locked(by, story).stable):
        raise Conflict(_("The story that it adds to is no longer live."))
    triggers = list(dict.fromkeys([*story.definition.triggers, *definition.triggers]))[:MAX_SAMPLES]
    counter_samples = [each for each in definition.counter_samples if each not in triggers]
    changed = story.definition.model_copy(update={"triggers": triggers, "counter_samples": counter_samples})
    stories.publish_story(by, story, stories.save_version(by, story, changed, note=note).number)
    return story


@transaction.atomic
def decline(by: Member, candidate: Candidate) -> None:
    waiting(by, candidate)
    decide(by, candidate, Candidate.State.DECLINED, "candidate.decline")


def waiting(by: By, candidate: Candidate) -> Story:
    take_turns(by)
    current = Candidate.objects.filter(id=candidate.id, state=Candidate.State.WAITING, updated_at=candidate.updated_at)
    if not (current.exists() and candidate.definition):
        raise Conflict(_("This candidate does not await approval."))
    return candidate.definition


def decide(by: By, candidate: Candidate, state: Candidate.State, action: str) -> None:
    candidate.state, candidate.reason, candidate.updated_at = state, "", timezone.now()
    candidate.decided_by = by if isinstance(by, Member) else None
    candidate.save()
    audit.record(by, action, candidate)
