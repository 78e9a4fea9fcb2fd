"""The story that a turn is for: by a click, by the turn before it, or by its words. Nothing runs here."""

from dataclasses import dataclass, replace
from functools import cache, partial

from django.db.models import Subquery

from apps.agents.envelope import Request
from apps.agents.following.wording import leans
from apps.agents.models import Turn
from apps.agents.parts.understanding import by_data
from apps.core.memo import once
from apps.stories import slots
from apps.stories.dispatch.loading import Live, Loaded, current
from apps.stories.dispatch.matching import Matching, match_of
from apps.stories.dispatch.wording import ASKS_AGAIN, WHY, Wording
from apps.stories.models import Outcome, StoryRun

# An answer to a question about a slot is little more than a value.
LONGEST_ANSWER = 80
LONGEST_BARE_WORD, FEW_WORDS = 20, 3


@dataclass(frozen=True)
class Choice:
    live: Live
    # With the answers that completed it.
    question: str
    filling: slots.Filling
    how: str


def about(live: Live) -> str:
    """What a button carries, to run this story whatever the words."""
    return f"story_{live.id.hex}"


def stories_for(request: Request) -> Loaded | None:
    context = request.context

    def load() -> Loaded | None:
        stable = current(context.member.organisation_id, context.settings.stories)
        return stable and stable.seen_by(context.member.id)

    return once(context.loaded, "stories", load)


def matching_for(request: Request, loaded: Loaded) -> Matching:
    text, context = request.raw_input, request.context
    return once(
        context.loaded, f"matching:{text}", lambda: Matching(loaded, text, context, cache(partial(by_data, request)))
    )


def choice_for(request: Request) -> Choice | None:
    if not (loaded := stories_for(request)):
        return None
    return once(request.context.loaded, f"story:{request.raw_input}", partial(choose, request, loaded))


def choose(request: Request, loaded: Loaded) -> Choice | None:
    question = request.raw_input
    if request.turn.about.startswith("story_") and question == request.turn.input:
        live = next((each for each in loaded.stories if about(each) == request.turn.about), None)
        return Choice(live, question, match_of(live, question, request.context).filling, "chosen") if live else None
    if completed := continued(request, loaded):
        return completed
    if match := matching_for(request, loaded).confident:
        return Choice(match.live, question, match.filling, "matched")
    return None


def continued(request: Request, loaded: Loaded) -> Choice | None:
    """Values alone, after a story has asked for one or has answered: "A1001", 上周呢. They are read as typed."""
    turn, context, text = request.turn, request.context, request.turn.input
    if turn.conversation._state.adding or turn.about or len(text) > LONGEST_ANSWER:
        return None
    if not (request.unanswered or leans(text) or len(Wording(text).units) <= FEW_WORDS):
        return None
    before = turn.followed().filter(state=Turn.State.DONE)
    runs = StoryRun.objects.filter(trace=Subquery(before.values("trace")[:1]), trace__turn__account=turn.account)
    last = runs.filter(outcome__in=[Outcome.ASKED, Outcome.ANSWERED]).first()
    if not (last and (live := loaded.by_id.get(last.story_id)) and live.number == last.version):
        return None
    story = live.story
    lacking = [slot for slot in story.slots if slot.name in last.missing]
    asked = [slot.model_copy(update={"default": None, "required": slot in lacking}) for slot in story.slots]
    said = slots.fill(asked, text, context)
    rest = Wording(ASKS_AGAIN.sub(" ", said.rest.casefold())).units
    values = said.values if rest <= live.labels and not said.doubtful else {}
    if lacking and not values and could_be_value(request):
        value = slots.from_answer(lacking[0], text, context)
        values = {} if value is None else {lacking[0].name: value}
    if not (values or (said.options and rest <= live.labels)):
        return None
    missing = [slot for slot in story.slots if slot.name in {each.name for each in said.missing} - values.keys()]
    filling = replace(said, values={**last.slots, **values}, missing=missing)
    return Choice(live, f"{last.question[:900].rstrip('?？.。')}, {text}", filling, "continued")


def could_be_value(request: Request) -> bool:
    text = request.turn.input
    is_question = WHY in Wording(text).units or any(each in text for each in ("?", "？", "什么", "多少", "吗", "算了"))
    return len(text) <= LONGEST_BARE_WORD and not is_question and not by_data(request)
