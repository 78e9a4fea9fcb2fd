"""A call as work. A read runs at once; a question, a write and its confirmation are turns."""

import json
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from mcp import types
from pydantic import BaseModel

from apps.agents.envelope import Action
from apps.agents.guards import texts_in
from apps.agents.models import Turn
from apps.agents.workflow import MAX_ACTION, open_turn
from apps.configuration.terms import holds_any
from apps.core.errors import Problem, TooLarge
from apps.core.text import MAX_DEPTH, depth_of, read_json, storable
from apps.protocols.asking import read
from apps.protocols.mcp import results
from apps.protocols.mcp.offers import ASK, Question
from apps.protocols.mcp.visit import Visit
from apps.tools import direct
from apps.tools.calling import Caller
from apps.tools.tool import Arguments, BadArguments, Tool
from apps.traces.recorder import Recorder


class Waiting(BaseModel):
    """A write that the user is being asked about. The client carries it, sealed, to its next request."""

    confirmation_id: UUID
    conversation_id: UUID


def begin(visit: Visit, params: types.CallToolRequestParams) -> Turn | types.CallToolResult:
    if params.request_state:
        return settle(visit, Waiting.model_validate_json(params.request_state), params.input_responses or {})
    arguments = cleaned(params.arguments or {})
    if params.name == ASK:
        asked = read(Question, arguments)
        account_id = visit.account_id or asked.account_id
        if asked.account_id not in (None, account_id):
            raise Problem(_("This connection is for another ad account."))
        return open_turn(visit.member, asked.question, asked.conversation_id, account_id, visit.today)
    caller = Caller(visit.context(), Recorder())
    tool = caller.find(storable(params.name)[:100])
    caller.check_grants(tool)
    if not tool.writes:
        return call(caller, tool, arguments)
    # A turn leaves a card in the member's chat, where they can confirm whatever their client is able to ask.
    action = Action(tool=tool.name, arguments=arguments)
    return open_turn(visit.member, str(tool.label), None, visit.account_id, visit.today, action=action)


def settle(visit: Visit, waiting: Waiting, responses: types.InputResponses) -> Turn:
    reply = responses.get(results.FIELD)
    accepted = isinstance(reply, types.ElicitResult) and reply.action == "accept" and reply.content
    if accepted and accepted.get(results.FIELD) is True:
        heading, action = _("Confirm"), Action(confirm=waiting.confirmation_id)
    else:
        heading, action = _("Cancel"), Action(cancel=waiting.confirmation_id)
    return open_turn(visit.member, heading, waiting.conversation_id, today=visit.today, action=action)


def call(caller: Caller, tool: Tool, arguments: Arguments) -> types.CallToolResult:
    if holds_any(list(texts_in(arguments)), caller.context.settings.guards.blocked_terms):
        raise Problem(_("I cannot help with that here. Please ask about something else."))
    ended = direct.traced(caller, tool, lambda: caller.recorded(tool, arguments))
    if ended.status == "success":
        return results.returned(ended.output, ended.trace_id)
    waits = _("“%(tool)s” makes a change, so it has not run yet. Check it, and confirm.") % {"tool": tool.label}
    return results.said(ended.error or waits, trace_id=ended.trace_id, failed=True)


def cleaned(arguments: dict[str, Any]) -> Arguments:
    if depth_of(arguments) > MAX_DEPTH:
        raise BadArguments(_("The arguments are nested too deeply."))
    if len(text := json.dumps(arguments, ensure_ascii=False)) > MAX_ACTION:
        raise TooLarge(_("The request is too large."))
    values: Arguments = read_json(text)
    return values
