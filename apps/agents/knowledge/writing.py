"""With a model, a cited answer is also put into words. The passages stay below it, and stand alone if that fails."""

from apps.agents.envelope import Reply, Request, additional
from apps.agents.knowledge import agent
from apps.agents.policy import loop as policy
from apps.agents.policy.abilities.answering import REPLY
from apps.agents.policy.run import Brief
from apps.cards.blocks import Markdown
from apps.knowledge.tools import SEARCH_TOOL, Searched
from apps.llm.client import endpoint_for
from apps.llm.messages import ModelUnavailable
from apps.tools.tool import Arguments
from apps.traces.recorder import Steps


def answer(request: Request) -> Steps[Reply]:
    reply = yield from agent.answer(request)
    settings = request.context.settings
    is_cited = reply.envelope.status == "success" and reply.envelope.output["citations"]
    if not (is_cited and settings.knowledge.written and endpoint_for(settings.models, "policy")):
        return reply
    # Another part of the request may have searched meanwhile.
    own = (SEARCH_TOOL, request.recorder.open[-1])
    step = next(each for each in reversed(request.recorder.steps) if (each.name, each.parent) == own)
    found = Searched.model_validate(step.output)
    # An operator wrote the answer to these very words.
    if found.cited[0].question and "exact" in found.cited[0].recalled_by:
        return reply
    asked: Arguments = {"question": request.raw_input}
    learnt = [(step.number, "knowledge_agent", asked, agent.passages_of(found))]
    brief = Brief("knowledge", abilities=[REPLY], tools=[], learnt=learnt, actions=0, may_decline=True)
    try:
        written = yield from policy.answer(request, brief)
    except ModelUnavailable:
        return reply
    status, blocks = written.envelope.status, written.envelope.additionalOutput.card.blocks
    # The model has read the passages, and says that they are about something else.
    if status == "unsupported" and not written.claimed:
        return written
    words = blocks if status == "success" else [each for each in blocks if isinstance(each, Markdown)]
    reply.envelope.additionalOutput = additional([*words, *reply.envelope.additionalOutput.card.blocks])
    return reply
