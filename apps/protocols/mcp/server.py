"""The SDK's server, made anew for each request, so that any process can serve any of them."""

import logging
from contextlib import aclosing
from functools import partial
from typing import Any

from django.conf import settings
from django.http import Http404
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.request_state import RequestStateBoundary, RequestStateSecurity
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Receive, Scope, Send

from apps.agents.deciding import waiting_in
from apps.agents.envelope import Envelope
from apps.agents.models import Turn
from apps.agents.turns import VERSIONS, Answered
from apps.core.errors import Problem
from apps.core.refusals import explain
from apps.protocols import running
from apps.protocols.mcp import calls, offers, results
from apps.protocols.mcp.visit import Visit
from apps.tools.models import Confirmation
from apps.tools.registry import NoSuchTool
from apps.traces.recorder import StepStarted

log = logging.getLogger(__name__)

Context = ServerRequestContext[Any]
Result = types.CallToolResult | types.InputRequiredResult

NAME = "adsteward"


async def serve(visit: Visit, scope: Scope, receive: Receive, send: Send) -> None:
    server: Server[Any] = Server(
        NAME,
        title="AdSteward",
        version=VERSIONS["adsteward"],
        on_list_tools=partial(list_tools, visit),
        on_call_tool=partial(call_tool, visit),
        # No argument travels in a header. Without this, the SDK lists every tool at each call to find that out.
        get_tool_input_schema=lambda name: None,
    )
    seal = RequestStateSecurity(
        keys=[salted_hmac("mcp.request_state", "", algorithm="sha256").digest()],
        ttl=Confirmation.LIFETIME.total_seconds(),
        bind_principal=lambda context: str(visit.member.id),
    )
    server.middleware.append(RequestStateBoundary(seal, default_audience=NAME))
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    manager = StreamableHTTPSessionManager(server, stateless=True, max_request_body_size=limit)
    async with manager.run():
        await manager.handle_request(scope, receive, send)


async def list_tools(
    visit: Visit, context: Context, params: types.PaginatedRequestParams | None
) -> types.ListToolsResult:
    try:
        return await running.awaited(visit.member, partial(offers.listing, visit, params.cursor if params else None))
    except Exception as error:
        raise fault(error) from None


async def call_tool(visit: Visit, context: Context, params: types.CallToolRequestParams) -> Result:
    try:
        begun = await running.awaited(visit.member, partial(calls.begin, visit, params))
        if not isinstance(begun, Turn):
            return begun
        return result_of(visit, context, await watched(begun, context), is_question=params.name == offers.ASK)
    except NoSuchTool as unknown:
        raise MCPError(types.INVALID_PARAMS, str(unknown)) from None
    except (Problem, Http404) as refusal:
        return results.said(explain(refusal)[1], failed=True)
    except Exception as error:
        raise fault(error) from None


async def watched(turn: Turn, context: Context) -> Envelope:
    steps = 0
    async with aclosing(running.events_of(turn)) as events:
        async for event in events:
            if isinstance(event, StepStarted):
                steps += 1
                await context.session.report_progress(steps, message=event.label)
            elif isinstance(event, Answered):
                envelope = event.envelope
    return envelope


def result_of(visit: Visit, context: Context, envelope: Envelope, is_question: bool) -> Result:
    if not (write := waiting_in(envelope.additionalOutput.card)):
        return results.answered(envelope, is_question)
    if not asks_its_user(context):
        return results.answered(envelope, is_question, results.where_to_confirm(visit, envelope))
    state = calls.Waiting(confirmation_id=write.id, conversation_id=envelope.additionalOutput.conversation_id)
    return results.elicited(envelope, write, state.model_dump_json())


def asks_its_user(context: Context) -> bool:
    """Clients from before 2026 declare this only in their handshake, which a stateless server does not keep."""
    able = context.session.client_capabilities
    return bool(able and able.elicitation and (able.elicitation.form or not able.elicitation.url))


def fault(error: Exception) -> MCPError:
    """The SDK would send an exception's own words to the client."""
    if isinstance(error, Problem):
        return MCPError(types.INTERNAL_ERROR, str(error))
    log.error("An MCP request failed", exc_info=error)
    return MCPError(types.INTERNAL_ERROR, _("Something went wrong on our side. The server's log has the details."))
