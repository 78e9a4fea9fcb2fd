"""Rewrites a follow-up, splits a request, and hands each part to the agents in turn. `unsupported` passes it on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from apps.agents.envelope import Reply, Request, additional, ask_back, failure
from apps.agents.following import rewriting
from apps.agents.following.earlier import Earlier, last_turn
from apps.agents.following.rewriting import Rewrite
from apps.agents.following.wording import leans
from apps.agents.guards import refusal_of
from apps.agents.parts import merging, running
from apps.agents.parts.cutting import Part, clauses_of, parts_of
from apps.agents.parts.understanding import by_knowledge
from apps.agents.pictures import has_pictures, model_sees
from apps.agents.policy import loop as policy
from apps.agents.policy.run import Brief
from apps.agents.wants import noting_no_model
from apps.cards.blocks import Form, Links, Text
from apps.core import lanes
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
    # It answers what is like enough, and may overlook the rest of a request. So it is asked after the split.
    by_likeness: bool = False
    # Whether it takes these words as one request. It must run nothing.
    understands: Callable[[Request], bool] = lambda _request: False
    # It is asked only what it understands, and then has the last word.
    # Nor is it asked what an operator has written an answer to.
    is_selective: bool = False
    # Whether it would answer them, but pass over a question among them.
    overlooks: Callable[[Request], bool] = lambda _request: False
    # What it adds to the answer of a turn, whoever gave it.
    remarks: Callable[[Request, Reply], Reply] = lambda _request, reply: reply
    # For the console.
    label: StrOrPromise = ""
    description: StrOrPromise = ""


AGENTS: list[Agent] = []
POLICY = Agent(
    "policy",
    rank=100,
    tag=CONTROLLER,
    run=policy.answer,
    label=gettext_lazy("Policy"),
    description=gettext_lazy("A language model takes what the others decline, and chooses among the tools."),
)


def register(agent: Agent) -> None:
    AGENTS.append(agent)
    AGENTS.sort(key=lambda each: each.rank)


def control(request: Request) -> Steps[Reply]:
    if refusal := refusal_of(request):
        return refusal
    reply = yield from routed(request)
    for agent in AGENTS:
        reply = agent.remarks(request, reply)
    return reply


def routed(request: Request) -> Steps[Reply]:
    if request.action:
        return (yield from in_turn(request))
    if has_pictures(request.turn) and model_sees(request):
        return (yield from by_policy(request, ask_back(_("Your screenshot was not looked at."), [])))
    opening = next(clauses_of(request.raw_input), None)
    earlier = last_turn(request) if opening and leans(opening.text) else None
    declined: dict[str, Reply] = {}
    if parts := split(request):
        is_overlooked = any(each.overlooks(request) for each in AGENTS)
        exact = [] if is_overlooked else list(takewhile(lambda each: not each.by_likeness, AGENTS))
        if exact and is_settled(whole := (yield from in_turn(request, exact, declined))):
            return whole
        if merged := (yield from in_parts(request, parts, earlier, is_overlooked)):
            return merged
    best = yield from by_workflow(request, earlier, declined)
    if is_settled(best) or best.final:
        return best
    # A model has the conversation, but its tools are recalled by the question alone.
    text = best.envelope.additionalOutput.rewriteInput or request.raw_input
    return (yield from by_policy(replace(request, raw_input=text), best))


def is_settled(reply: Reply) -> bool:
    """A model that asks the asker back has taken the question, too."""
    return reply.envelope.status != "unsupported" or reply.envelope.additionalOutput.route == "policy"


def in_turn(
    request: Request, agents: Sequence[Agent] | None = None, declined: dict[str, Reply] | None = None
) -> Steps[Reply]:
    """The first answer, or the most helpful refusal. Those in `declined` are not asked again, and it gains the rest."""
    declined = {} if declined is None else declined
    for agent in agents or AGENTS:
        if agent.is_selective and (not agent.understands(request) or by_knowledge(request)):
            continue
        if agent.name not in declined and (agent.takes_actions or not request.action):
            claimed = request.claimed or any(each.claimed for each in declined.values())
            reply = yield from asked(agent, replace(request, claimed=claimed))
            if is_settled(reply) or agent.is_selective:
                return with_offers(reply, [*declined.values()])
            declined[agent.name] = reply
    return with_offers(max(declined.values(), key=helpfulness), [*declined.values()])


def by_workflow(request: Request, earlier: Earlier | None, declined: dict[str, Reply] | None = None) -> Steps[Reply]:
    """A follow-up is tried as code rewrites it, then as it stands, and last as the small model rewrites it."""
    rewrite = earlier and rewriting.in_code(request, earlier)
    if rewrite and (reply := (yield from rewritten(request, rewrite))):
        return reply
    best = yield from in_turn(request, declined=declined)
    if earlier and not (is_settled(best) or best.final) and (rewrite := rewriting.by_model(request, earlier)):
        return (yield from rewritten(request, rewrite)) or best
    return best


def rewritten(request: Request, rewrite: Rewrite) -> Steps[Reply | None]:
    reply = yield from in_turn(rewrite.of(request))
    if rewrite.is_guess and not (is_settled(reply) and rewrite.is_met_by(reply)):
        return None
    note = Text(text=_("Read as: %(question)s") % {"question": rewrite.text}, tone="note")
    return reply.adding(note, rewrite=rewrite.text)


def split(request: Request) -> list[Part]:
    parts = parts_of(request.raw_input, partial(is_understood, request))
    return [] if parts and any(each.understands(request) for each in AGENTS if each.by_likeness) else parts


def is_understood(request: Request, text: str) -> bool:
    """Word for word, and with no conversation to lean on."""
    alone = replace(request, raw_input=text, variables={}, unanswered=())
    return any(each.understands(alone) for each in AGENTS if not each.by_likeness)


def in_parts(request: Request, parts: list[Part], earlier: Earlier | None, is_overlooked: bool) -> Steps[Reply | None]:
    """None when the request is better taken whole after all."""
    strands = running.lanes_of(parts, partial(is_understood, request))
    outcomes = yield from running.run(request, strands, by_workflow, earlier)
    if not any(is_settled(each.reply) for each in outcomes) or merging.is_one_request(outcomes, is_overlooked):
        return None
    left = [each for each in outcomes if not (is_settled(each.reply) or each.reply.final)]
    if not (left and endpoint_for(request.context.settings.models, "policy")):
        return merging.merged(merging.answers_of(outcomes)) if merging.can_stand(outcomes) else None
    done = [each for each in outcomes if each not in left]
    rest, brief = running.remainder(request, done, left)
    best = max((each.reply for each in left), key=helpfulness)
    answers = merging.answers_of(done)
    reply = yield from merging.after(answers, rest.raw_input, by_policy(rest, best, brief))
    return merging.merged([*answers, (rest.raw_input, reply)])


def by_policy(request: Request, best: Reply, brief: Brief | None = None) -> Steps[Reply]:
    """`best` is what the workflow has to say."""
    if not endpoint_for(request.context.settings.models, "policy"):
        return noting_no_model(request, best)
    try:
        reply = yield from asked(replace(POLICY, run=partial(policy.answer, brief=brief or Brief())), request)
    except ModelUnavailable as problem:
        return replace(without_model(best, problem), claimed=True)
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
    if agent.by_likeness or agent is POLICY:
        lanes.give_way()
    given = {
        "rawInput": request.turn.input,
        "rewriteInput": request.raw_input,
        "variables": ", ".join(request.variables),
    }
    with request.recorder.step(Step.Kind.AGENT, agent.name, "", dict(given)) as step:
        try:
            reply = yield from agent.run(replace(request, context=replace(request.context, agent=agent.tag)))
        except Forbidden as refusal:
            reply = ask_back(str(refusal), [])
        step.status = reply.envelope.status
        said = reply.envelope.additionalOutput
        step.output = {
            "outputType": reply.envelope.outputType,
            "rewriteInput": said.rewriteInput,
            "variables": [*reply.variables],
        }
    return reply


def helpfulness(reply: Reply) -> tuple[bool, bool]:
    """A sure tool that lacks only an argument comes first. Of equals, the first agent's is given."""
    return reply.claimed and bool(reply.offers), reply.claimed or bool(reply.offers)


def with_offers(reply: Reply, declined: list[Reply]) -> Reply:
    offers = [form.model_copy(update={"open": False}) for each in declined if each is not reply for form in each.offers]
    return reply.adding(Text(text=_("One of these tools may help too."), tone="note"), *offers) if offers else reply
