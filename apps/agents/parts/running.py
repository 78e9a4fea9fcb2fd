"""Answers each part. Those that depend on one another form a lane, and lanes run side by side."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.agents.envelope import Reply, Request, ask_back, failure
from apps.agents.following.earlier import Earlier, earlier_in
from apps.agents.parts.cutting import Part
from apps.agents.parts.threads import side_by_side
from apps.agents.policy.run import Brief
from apps.agents.workflow import number_of
from apps.core.outages import reraise_outage
from apps.traces.models import Step
from apps.traces.recorder import Steps, relayed

log = logging.getLogger(__name__)

# Lanes cannot know how many results the others will name, so each has its own run of numbers.
NAMES_A_LANE = 100

Answerer = Callable[[Request, Earlier | None], Steps[Reply]]


@dataclass(frozen=True, eq=False)
class Outcome:
    part: Part
    reply: Reply
    # Its step in the trace.
    step: Step


def lanes_of(parts: Sequence[Part], keeps_variables: Callable[[str], bool]) -> list[list[Part]]:
    """Parts that name their results share a lane, since each may point at the rows of the one before."""
    chains: list[list[Part]] = []
    for part in parts:
        if part.follows:
            chains[-1].append(part)
        else:
            chains.append([part])
    shared = [chain for chain in chains if any(keeps_variables(part.text) for part in chain)]
    lanes = [[part for chain in shared for part in chain], *(chain for chain in chains if chain not in shared)]
    return [lane for lane in lanes if lane]


def run(request: Request, lanes: list[list[Part]], answer: Answerer, earlier: Earlier | None) -> Steps[list[Outcome]]:
    """In the order asked. `earlier` is what the first part may lean on."""
    with request.recorder.step(Step.Kind.PLANNER, "split", _("Reading the question"), request.raw_input) as step:
        step.output = {"lanes": [[part.text for part in lane] for lane in lanes]}
    outcomes: list[Outcome] = []
    works = []
    for place, lane in enumerate(lanes):
        first = request.next_variable + place * NAMES_A_LANE
        own = replace(request, recorder=request.recorder.branch(), next_variable=first, unanswered=(), claimed=False)
        works.append(in_order(own, lane, answer, earlier, outcomes))
    yield from side_by_side(works)
    return sorted(outcomes, key=lambda each: each.part.start)


def in_order(
    request: Request, lane: list[Part], answer: Answerer, earlier: Earlier | None, outcomes: list[Outcome]
) -> Steps[None]:
    before: Reply | None = None
    for place, part in enumerate(lane):
        earlier = earlier if part.follows or (not place and part.start == 0) else None
        # No document explains "why is it so high?" when it is said of figures.
        claimed = bool(part.follows and earlier and earlier.has_variables)
        with request.recorder.step(Step.Kind.PLANNER, "part", part.text[:200], part.text) as step:
            if not (reply := part.follows and before and held_back(before)):
                reply = yield from quietly(answer(replace(request, raw_input=part.text, claimed=claimed), earlier))
            step.status, step.output = reply.envelope.status, learnt_from(reply)
        outcomes.append(Outcome(part, reply, step))
        before, earlier = reply, earlier_in(request.recorder.within(step))
        if reply.variables:
            following = request.next_variable + len(reply.variables)
            request = replace(request, variables=reply.variables, next_variable=following)


def held_back(before: Reply) -> Reply | None:
    """For a part that follows one which is not done. A model may take up both, unless only the asker can go on."""
    envelope = before.envelope
    if envelope.outputType == "confirmation":
        return replace(ask_back(_("Confirm the change above first, then ask this again."), []), final=True)
    if envelope.status == "success":
        return None
    reply = ask_back(_("It depends on the part before it, which has no answer."), [])
    return replace(reply, final=before.final or envelope.status == "failed")


def remainder(request: Request, done: Sequence[Outcome], left: Sequence[Outcome]) -> tuple[Request, Brief]:
    """What nobody answered, as one question for the policy, which is told the other parts' answers."""
    variables = {name: held for each in done for name, held in each.reply.variables.items()}
    rest = replace(
        request,
        raw_input="; ".join(each.part.text for each in left),
        variables=variables or request.variables,
        next_variable=max((number_of(name) + 1 for name in variables), default=request.next_variable),
        unanswered=(),
    )
    answered = [each for each in done if each.reply.envelope.status == "success"]
    return rest, Brief(
        learnt=[
            (each.step.number, "answered_part", {"question": each.part.text}, each.step.output) for each in answered
        ]
    )


def quietly(work: Steps[Reply]) -> Steps[Reply]:
    """The words of several parts would mingle, so none is streamed. One part's fault does not cost the others."""
    try:
        return (yield from relayed(work, lambda _said: None))
    except Exception:
        reraise_outage()
        log.exception("A part of a turn failed")
        return failure(_("Something went wrong on our side, and it has been logged. Please ask again."))


def learnt_from(reply: Reply) -> JsonValue:
    envelope = reply.envelope
    return {"summary": envelope.additionalOutput.text, "output": envelope.output}
