"""With a model, a computed answer is also put into words. Its card stays below, and stands alone if that fails."""

from apps.agents.envelope import Reply, Request, additional
from apps.agents.policy import loop as policy
from apps.agents.policy.abilities.answering import REPLY
from apps.agents.policy.run import Brief
from apps.cards.blocks import Markdown
from apps.llm.client import endpoint_for
from apps.llm.messages import ModelUnavailable
from apps.traces.models import Step
from apps.traces.recorder import Steps


def step_of(request: Request, tool: str) -> Step:
    """This agent's last call of the tool. Another part of the request may have called it meanwhile."""
    own = (tool, request.recorder.open[-1])
    return next(each for each in reversed(request.recorder.steps) if (each.name, each.parent) == own)


def worded(request: Request, reply: Reply, step: Step | str) -> Steps[Reply]:
    """`step` is the tool call that the reply was drawn from, or that tool's name."""
    settings = request.context.settings
    if not (
        reply.envelope.status == "success" and settings.advisor.written and endpoint_for(settings.models, "policy")
    ):
        return reply
    step = step_of(request, step) if isinstance(step, str) else step
    said = reply.envelope.additionalOutput
    # The card's text and not the tool's output, which can hold thousands of rows that the asker is not shown.
    learnt = [(step.number, step.name, step.input or {}, said.text)]
    brief = Brief("advisor", abilities=[REPLY], tools=[], learnt=learnt, actions=0, may_decline=True)
    try:
        written = yield from policy.answer(request, brief)
    except ModelUnavailable:
        return reply
    # Words that have been streamed are kept, even when the model then broke off.
    words = [each for each in written.envelope.additionalOutput.card.blocks if isinstance(each, Markdown)]
    reply.envelope.additionalOutput = additional([*words, *said.card.blocks], said.rewriteInput)
    return reply
