"""One pass over an organisation's confirmed cases."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.models import Organisation
from apps.search.embedders import current_embedder
from apps.stories import slots
from apps.stories.definition import MAX_SAMPLES, Story
from apps.stories.evolution import actions, naming, slotting, words
from apps.stories.evolution.cases import recent_cases
from apps.stories.evolution.grouping import FEWEST_CASES, SAME, Group, groups_of
from apps.stories.evolution.models import Candidate
from apps.stories.evolution.privacy import Private
from apps.stories.evolution.trial import Trial, replayed, tried, why_it_waits
from apps.stories.models import Origin, StoredStory
from apps.tools.actions import take_turns
from apps.tools.models import State

# A question that was confirmed less often is not worth an operator's look.
FEWEST_SHOWN = 2


@dataclass
class Proposal:
    group: Group
    trial: Trial
    # The live story that answers these cases already, and lacks only their wordings.
    extends: StoredStory | None = None


def proposals(organisation: Organisation, progress: Callable[[float], None] = lambda _share: None) -> list[Proposal]:
    """The slow part, which writes nothing and holds no lock."""
    groups = [
        each for each in groups_of(recent_cases(), current_embedder(organisation.id)) if len(each.cases) >= FEWEST_SHOWN
    ]
    live, found = live_stories(), []
    for number, group in enumerate(groups):
        progress(number / len(groups))
        if is_news(group) and (proposal := proposal_for(group, live, organisation)):
            found.append(proposal)
    return found


def live_stories() -> list[tuple[StoredStory, Story]]:
    stories = StoredStory.objects.filter(state=State.PUBLISHED).select_related("release__stable")
    return [(each, each.definition) for each in stories]


def earlier_for(group: Group) -> list[Candidate]:
    return list(Candidate.objects.filter(wordings__overlap=group.wordings).order_by("-updated_at"))


def is_news(group: Group) -> bool:
    """It has a case that no candidate has seen, or has lost one that an open candidate counted on."""
    earlier, ids = earlier_for(group), {each.trace.id for each in group.cases}
    seen = {id for each in earlier for id in each.trace_ids}
    is_open = (each for each in earlier if each.state in (Candidate.State.WAITING, Candidate.State.REJECTED))
    return bool(ids - seen) or any(each.trace_ids != ids for each in is_open)


def proposal_for(
    group: Group, live: Sequence[tuple[StoredStory, Story]], organisation: Organisation
) -> Proposal | None:
    """None when it is a live story's own question. What that story hands over is for its revisions."""
    trial, private = tried(group.cases, group.neighbours), Private(group.cases)
    bound = slotting.bound_in(group.cases)
    samples = list(dict.fromkeys(slotting.sample_of(case, each) for case, each in bound.items()))
    for stored, story in live:
        is_asked = any(is_reworded(sample, trigger) for sample in samples for trigger in story.triggers)
        is_twin = bool(trial.story and trial.story.tools and set(story.tools) >= set(trial.story.tools))
        if not (is_asked or is_twin):
            continue
        again = replayed(story, group.cases)
        if not again.rejection and stored.origin == Origin.EVOLVED and trial.story:
            names = {slot.name for slot in story.slots}
            new = [each for each in trial.story.triggers if set(slots.HOLE.findall(each)) <= names]
            triggers = list(dict.fromkeys([*story.triggers, *new]))[:MAX_SAMPLES]
            counter_samples = [each for each in story.counter_samples if not any(is_reworded(each, n) for n in new)]
            again.story = story.model_copy(update={"triggers": triggers, "counter_samples": counter_samples})
            again.example, again.kept = trial.example, trial.kept
            return Proposal(group, again, stored) if triggers != story.triggers else None
        if is_asked or not again.rejection:
            return None
    if trial.story and not trial.rejection:
        trial.story = naming.improved(trial.story, organisation.id, private)
    return Proposal(group, trial)


def is_reworded(one: str, other: str) -> bool:
    ours, theirs = (set(words.words_of(slots.HOLE.sub(" ", each))) for each in (one, other))
    return bool(ours) and len(ours & theirs) >= SAME * len(ours | theirs)


def settle(organisation: Organisation, found: Sequence[Proposal]) -> list[Candidate]:
    """In a transaction. Under the organisation's lock, a pass that ran beside this one has left nothing new."""
    take_turns(organisation)
    drop_unconfirmed()
    return list(settled(organisation, found))


def settled(organisation: Organisation, found: Sequence[Proposal]) -> Iterator[Candidate]:
    needs_approval = actions.settings_of(organisation.id).needs_approval
    for proposal in (each for each in found if is_news(each.group)):
        earlier, trial = earlier_for(proposal.group), proposal.trial
        candidate = recorded(proposal, earlier, organisation)
        if not trial.rejection:
            candidate.reason = why_it_waits(trial, needs_approval) or precedent(earlier)
            candidate.state = Candidate.State.WAITING
        candidate.save()
        if candidate.state == Candidate.State.WAITING and not candidate.reason:
            actions.admit(organisation, candidate)
        elif candidate.state == Candidate.State.WAITING and not any(each.state == candidate.state for each in earlier):
            actions.ask_for_approval(candidate)
        yield candidate


def precedent(earlier: Sequence[Candidate]) -> str:
    for each in earlier:
        if each.state == Candidate.State.DECLINED:
            return _("An operator declined a story for this question before.")
        if each.state == Candidate.State.LIVE and not (each.story and each.story.state == State.PUBLISHED):
            return _("An earlier story for this question was withdrawn or deleted.")
    return ""


def recorded(proposal: Proposal, earlier: Sequence[Candidate], organisation: Organisation) -> Candidate:
    """Rejected, until it is found not to be. It takes the place of the question's open candidates."""
    trial, story = proposal.trial, proposal.trial.story
    replaced = [each for each in earlier if each.state in (Candidate.State.WAITING, Candidate.State.REJECTED)]
    Candidate.objects.filter(id__in=[each.id for each in replaced[1:]]).delete()
    candidate = Candidate.objects.get(id=replaced[0].id) if replaced else Candidate(organisation=organisation)
    candidate.name = proposal.extends.name if proposal.extends else actions.free_name(naming.name_of(story), candidate)
    candidate.title = (
        str(story.title) if story and story.title else naming.title_of(slotting.sample_of(trial.cases[0], {}))
    )
    candidate.state, candidate.reason = Candidate.State.REJECTED, trial.rejection
    candidate.content, candidate.wordings = story and story.dump(), proposal.group.wordings
    candidate.replays = [each.model_dump(mode="json") for each in trial.replays]
    candidate.cases, candidate.agreeing = len(trial.cases), len(trial.agreeing)
    candidate.example, candidate.kept = trial.example.trace if trial.example else None, trial.kept
    candidate.story, candidate.extends, candidate.updated_at = proposal.extends, bool(proposal.extends), timezone.now()
    return candidate


def drop_unconfirmed() -> None:
    for candidate in Candidate.objects.filter(state=Candidate.State.WAITING):
        if actions.still_confirmed(candidate) < FEWEST_CASES:
            candidate.state, candidate.reason = Candidate.State.REJECTED, _("Too few of its cases are still confirmed.")
            candidate.save()
