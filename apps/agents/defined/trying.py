"""An operator puts a question to one agent, outside any conversation. It leaves a trace."""

from dataclasses import replace
from datetime import date
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import translation

from apps.accounts.models import Member
from apps.agents import controller
from apps.agents.defined.catalogue import built_in, own_agents
from apps.agents.defined.running import consult
from apps.agents.envelope import Envelope, Reply, Request, ask_back
from apps.agents.guards import refusal_of
from apps.agents.workflow import language_for, open_turn, request_for
from apps.llm.messages import ModelUnavailable
from apps.tools.agents import CONTROLLER
from apps.tools.calling import Caller
from apps.tools.registry import tool_at
from apps.traces.models import Origin, Trace
from apps.traces.recorder import Recorder, Steps, drained


def try_agent(
    operator: Member, name: str, question: str, account_id: UUID | None = None, today: date | None = None
) -> Envelope:
    """Of the organisation's own, the latest version, published or not."""
    turn = open_turn(operator, question, account_id=account_id, today=today)
    request, language = request_for(turn, Recorder()), language_for(turn)
    work = work_of(request, name)
    with translation.override(language):
        try:
            envelope = (refusal_of(request) or drained(work)).envelope
        except ModelUnavailable as problem:
            envelope = ask_back(str(problem), []).envelope
    said = envelope.additionalOutput
    trace = Trace(
        organisation=operator.organisation,
        member=operator,
        origin=Origin.CALL,
        input=turn.input,
        answer=said.text,
        status=envelope.status,
        route=said.route,
        context={"account_id": turn.account_id and str(turn.account_id), "today": turn.today.isoformat()},
    )
    with transaction.atomic():
        request.recorder.store(trace)
    said.trace_id, said.card.language = str(trace.id), language
    return envelope


def work_of(request: Request, name: str) -> Steps[Reply]:
    if agent := built_in().get(name):
        return controller.asked(agent, request)
    registration = get_object_or_404(own_agents(), name=name)
    assert registration.release
    request = replace(request, context=replace(request.context, agent=CONTROLLER))
    trial = Caller(request.context, request.recorder, trial=True)
    return consult(request, tool_at(registration, registration.release.latest), {"question": request.raw_input}, trial)
