"""MCP servers, over streamable HTTP. Each call has a session of its own, so no process holds any state."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

import anyio
import httpx2
from django.utils.translation import gettext as _
from mcp import Client, InputRequiredRoundsExceededError, MCPError, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError
from pydantic import JsonValue

from apps.core import outbound
from apps.core.errors import Problem
from apps.core.text import read_json, storable
from apps.tools.credentials import Credential
from apps.tools.definition import Definition, Remote
from apps.tools.kinds.exchange import WORTH_RETRYING, quoted
from apps.tools.kinds.mcp_bridge import Bridge
from apps.tools.tool import Arguments, ToolFailed, Unreadable

Value = TypeVar("Value")

LISTING_SECONDS, LISTING_BYTES = 60, 10 * 2**20
MAX_TOOLS = 5000


@dataclass(frozen=True)
class Offer:
    title: str
    tools: list[types.Tool]


def send(definition: Definition, values: Arguments, credential: Credential, seconds: float) -> JsonValue:
    remote = definition.mcp
    assert remote
    result = converse(
        lambda client: client.call_tool(remote.tool, values),
        remote,
        credential,
        seconds,
        definition.limits.kilobytes * 1024,
    )
    if result.is_error:
        said = " ".join(each.text for each in result.content if isinstance(each, types.TextContent))
        reason = quoted(said or result.structured_content, credential)
        raise ToolFailed(_("The server reported a failure: %(reason)s") % {"reason": reason})
    return output_of(result)


def list_tools(remote: Remote, credential: Credential) -> Offer:
    async def every_page(client: Client) -> Offer:
        tools: list[types.Tool] = []
        cursors: list[str | None] = [None]
        while True:
            page = await client.list_tools(cursor=cursors[-1])
            if len(tools := tools + page.tools) > MAX_TOOLS:
                raise Problem(_("The server lists more than %(limit)d tools.") % {"limit": MAX_TOOLS})
            if not page.next_cursor or page.next_cursor in cursors:
                server = client.server_info
                return Offer((server.title or server.name) if server else "", tools)
            cursors.append(page.next_cursor)

    return converse(every_page, remote, credential, LISTING_SECONDS, LISTING_BYTES)


def converse(
    ask: Callable[[Client], Awaitable[Value]], remote: Remote, credential: Credential, seconds: float, max_bytes: int
) -> Value:
    """Open a session, ask, and end it. `seconds` is for all of that, and `max_bytes` for each answer."""
    server = urlsplit(remote.url).netloc

    async def in_session(client: outbound.Client) -> Value:
        answers: list[Value] = []
        with anyio.move_on_after(seconds) as scope:
            bridge = Bridge(client, remote.headers, credential, scope)
            try:
                async with client_over(bridge, remote.url) as session:
                    answers.append(await ask(session))
            except Exception as error:
                bridge.failure = bridge.failure or explained(error, server, bridge)
        # What goes wrong while the session ends must not turn a write that was done into a failure.
        if answers:
            return answers[0]
        late = _("%(server)s did not finish answering within %(seconds)s seconds.")
        raise bridge.failure or outbound.Unreachable(late % {"server": server, "seconds": f"{seconds:g}"})

    with outbound.client(max_bytes=max_bytes) as client:
        return anyio.run(in_session, client)


def client_over(bridge: Bridge, url: str) -> Client:
    http = httpx2.AsyncClient(transport=bridge, trust_env=False, max_redirects=3)
    return Client(
        streamable_http_client(url, http_client=http, max_sse_event_size=None),
        client_info=types.Implementation(name="AdSteward", version="1"),
        # A further round sends the call again, with answers that nobody is here to give.
        input_required_max_rounds=0,
        # The output is checked against the tool's own schema, with no second request.
        validate_tool_results=False,
        cache=None,
    )


def explained(error: BaseException, server: str, bridge: Bridge) -> Problem:
    """Anything but the SDK's ways of saying that the server is at fault is a bug of ours, and is raised."""
    facts = {"server": server, "status": bridge.status}
    match error:
        case BaseExceptionGroup():
            return explained(error.exceptions[0], server, bridge)
        case Problem():
            return error
        case MCPError() if bridge.status in (401, 403):
            return ToolFailed(_("%(server)s refused access (HTTP %(status)d). Check the credential.") % facts)
        case ConnectionClosedError() | SessionNotFoundError():
            return ToolFailed(_("%(server)s ended the session before it answered.") % facts, transient=True)
        case MCPError() if bridge.status in (404, 405) or error.code == types.PARSE_ERROR:
            return ToolFailed(_("%(server)s does not offer MCP tools over streamable HTTP at this address.") % facts)
        case MCPError():
            failed = bridge.status >= 400
            facts |= {"code": f"HTTP {bridge.status}" if failed else error.code}
            facts |= {"reason": quoted(error.message, bridge.credential)}
            passing = bridge.status >= 500 or bridge.status in WORTH_RETRYING
            transient = passing if failed else error.code == types.INTERNAL_ERROR
            return ToolFailed(_("%(server)s answered with an error (%(code)s): %(reason)s") % facts, transient)
        case InputRequiredRoundsExceededError():
            return ToolFailed(_("The tool asks for further input during a call, which cannot be given."))
        case ValueError() | RuntimeError() | httpx2.HTTPError() | httpx2.InvalidURL():
            return Unreadable(_("The answer of %(server)s is not MCP, or not a version that is known here.") % facts)
    raise error


def output_of(result: types.CallToolResult) -> JsonValue:
    if result.structured_content is not None:
        try:
            return read_json(json.dumps(result.structured_content))  # type: ignore[no-any-return]
        except ValueError:
            raise Unreadable(_("The answer is nested too deeply.")) from None
    parts = [value_of(block) for block in result.content]
    if len(parts) < 2:
        return parts[0] if parts else None
    return "\n".join(map(str, parts)) if all(isinstance(part, str) for part in parts) else parts


def value_of(block: types.ContentBlock) -> JsonValue:
    """Text is JSON if it parses. Of a picture, a sound or a file only the description is kept."""
    part = block.resource if isinstance(block, types.EmbeddedResource) else block
    if isinstance(part, types.TextContent | types.TextResourceContents):
        text = part.text
    else:
        text = part.model_dump_json(by_alias=True, exclude_none=True, exclude={"data", "blob", "meta"})
    try:
        return read_json(text)  # type: ignore[no-any-return]
    except ValueError:
        return storable(text)
