"""Hands a question to the executable agents in turn. One that answers `unsupported` passes it on."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from apps.agents.envelope import Reply, Request, additional, ask_back, failure
from apps.agents.guards import refusal_of
from apps.agents.policy import loop as policy
from apps.cards.blocks import Block, Form, Links, Text
from apps.core.errors import Forbidden
from apps.llm.client import endpoint_for
from apps.llm.messages import ModelFailed, ModelUnavailable
from apps.tools.agents import CONTROLLER
from apps.traces.models import Step
from apps.traces.recorder import Steps


@dataclass(frozen=True)
class Agent:
    name: str
    # Lower ranks are asked first.
    rank: int
    # It may run the tools that have this tag.
    tag: str
    run: Callable[[Request], Steps[Reply]]
    takes_actions: bool = False


AGENTS: list[Agent] = []
POLICY = Agent("policy", rank=100, tag=CONTROLLER, run=policy.answer)


def register(agent: Agent) -> None:
    AGENTS.append(agent)
    AGENTS.sort(key=lambda each: each.rank)


def control(request: Request) -> Steps[Reply]:
    if refusal := refusal_of(request):
        return refusal
    declined: list[Reply] = []
    for agent in [each for each in AGENTS if each.takes_actions or not request.action]:
        reply = yield from asked(agent, request)
        if reply.envelope.status != "unsupported":
            return with_offers(reply, declined)
        declined.append(reply)
        request = replace(request, claimed=request.claimed or reply.claimed)
    best = with_offers(max(declined, key=helpfulness), declined)
    if request.action or best.final or not endpoint_for(request.context.settings.models, "policy"):
        return best
    try:
        reply = yield from asked(POLICY, request)
    except ModelUnavailable as problem:
        return without_model(best, problem)
    reply.envelope.additionalOutput.route = "policy"
    return reply


def without_model(best: Reply, problem: ModelUnavailable) -> Reply:
    """What the workflow would have said, after why the model did not."""
    blocks = best.envelope.additionalOutput.card.blocks
    if isinstance(problem, ModelFailed):
        reply = failure(str(problem), *(each for each in blocks if isinstance(each, Form | Links)))
        reply.envelope.additionalOutput.route = "policy"
        return reply
    best.envelope.additionalOutput = additional([Text(text=str(problem), tone="warning"), *blocks])
    return best


def asked(agent: Agent, request: Request) -> Steps[Reply]:
    given = {"rawInput": request.raw_input, "variables": ", ".join(request.variables)}
    with request.recorder.step(Step.Kind.AGENT, agent.name, "", dict(given)) as step:
        try:
            reply = yield from agent.run(replace(request, context=replace(request.context, agent=agent.tag)))
        except Forbidden as refusal:
            reply = ask_back(str(refusal), [])
        step.status = reply.envelope.status
        said = reply.envelope.additionalOutput
        step.output = {"outputType": reply.envelope.outputType, "rewriteInput": said.rewriteInput}
    return reply


def helpfulness(reply: Reply) -> tuple[bool, bool]:
    """A sure tool that lacks only an argument comes first. Of equals, the first agent's is given."""
    return reply.claimed and bool(reply.offers), reply.claimed or bool(reply.offers)


def with_offers(reply: Reply, declined: list[Reply]) -> Reply:
    said = reply.envelope.additionalOutput
    if offers := [
        form.model_copy(update={"open": False}) for each in declined if each is not reply for form in each.offers
    ]:
        more: list[Block] = [Text(text=_("One of these tools may help too."), tone="note"), *offers]
        reply.envelope.additionalOutput = additional([*said.card.blocks, *more], said.rewriteInput)
    return reply
