"""The advisor's agents as one tool of the policy, so that none of their own tools competes in recall."""

from dataclasses import replace

from django.utils.translation import gettext_lazy
from pydantic import JsonValue

from apps.advisor.copy import agent as copy
from apps.agents.controller import AGENTS, asked
from apps.agents.envelope import Request
from apps.agents.policy.abilities.agents import Words, addressed, has_reports
from apps.agents.policy.choices import ability
from apps.agents.policy.run import Run
from apps.cards.blocks import Buttons, Chips
from apps.core.errors import Problem
from apps.tools.agents import ADVISOR
from apps.traces.recorder import drained

NOT_UNDERSTOOD = (
    'Not understood. Ask one thing, with no other words: "diagnose CPC for NAME last week", "why no impressions for '
    'NAME?", "how can I improve ROI?", "anything wrong?", "morning briefing", "suggest keywords for TITLE", '
    '"write 3 titles for PRODUCT, FACTS" or "check this copy: LINE".'
)


@ability(gettext_lazy("Asking the advisor"), has_reports)
def advisor_agent(run: Run, question: Words) -> JsonValue:
    """Diagnosis, advice, faults, briefings, keywords or ad copy. One short `question`: "why did ROI fall?"."""
    request = addressed(run, ADVISOR, question)
    # Alert rules and subscriptions need no confirmation, so only the asker's own words may change them.
    request = replace(request, context=replace(request.context, is_read_only=True))
    if not (agent := next((each for each in AGENTS if each.tag == ADVISOR and each.understands(request)), None)):
        raise Problem(NOT_UNDERSTOOD)
    # The policy words the answer itself. Copy is written by its own call, whose lines are screened.
    reply = drained(asked(agent, request if agent is copy.AGENT else unworded(request)))
    said = reply.envelope.additionalOutput
    if reply.envelope.status != "success":
        raise Problem(said.text)
    run.held |= reply.variables
    run.findings += said.card.blocks
    run.evidence += [each for each in said.card.blocks if not isinstance(each, Buttons | Chips)]
    return {"summary": said.text}


def unworded(request: Request) -> Request:
    settings = request.context.settings
    advisor = settings.advisor.model_copy(update={"written": False})
    return replace(request, context=replace(request.context, settings=settings.model_copy(update={"advisor": advisor})))
