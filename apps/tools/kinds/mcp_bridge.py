"""The transport under the MCP SDK's asynchronous client. Our outbound client makes every connection, on a thread."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import anyio
import httpx
import httpx2
from django.utils import translation
from django.utils.translation import gettext as _

from apps.core import outbound
from apps.core.errors import Problem
from apps.tools.credentials import Credential
from apps.tools.definition import origin_of
from apps.tools.kinds.exchange import merged, with_query

Value = TypeVar("Value")

# For the request that ends a session, which is worth sending even when the time is up.
FAREWELL_SECONDS = 0.5
# Our client says these for itself.
DROPPED = ("accept-encoding", "user-agent")


class Bridge(httpx2.AsyncBaseTransport):
    """The SDK hides a broken connection or waits to resume it. So a failure is kept here, and cancels `scope`."""

    def __init__(
        self, client: outbound.Client, headers: dict[str, str], credential: Credential, scope: anyio.CancelScope
    ) -> None:
        self.client, self.headers, self.credential, self.scope = client, headers, credential, scope
        self.failure: Problem | None = None
        # Of the latest answer to a message. The SDK's errors leave it out.
        self.status = 0

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        # A GET that resumes nothing listens for the server's news, which one call has no use for.
        if request.method == "GET" and "last-event-id" not in request.headers:
            return httpx2.Response(405)
        await request.aread()
        if request.method == "DELETE":
            # The SDK lets this one fail, and the call's outcome stands.
            answer = await anyio.to_thread.run_sync(self.sent, request, FAREWELL_SECONDS)
            answer.close()
            return httpx2.Response(answer.status_code, headers=answer.headers.raw)
        answer = await self.on_thread(partial(self.sent, request, self.scope.deadline - anyio.current_time()))
        self.status = answer.status_code
        return httpx2.Response(answer.status_code, headers=answer.headers.raw, stream=Body(self, answer))

    def sent(self, request: httpx2.Request, seconds: float) -> httpx.Response:
        """The credential is added here, so the SDK has no address or header with a secret to log."""
        protocol = {name: value for name, value in request.headers.items() if name not in DROPPED}
        outgoing = self.client.build_request(
            request.method,
            with_query(str(request.url), self.credential.query),
            headers=merged(self.headers, protocol, self.credential.headers),
            content=request.content,
            timeout=max(seconds, 0.01),
        )
        # The SDK follows a redirect itself, and only within the server.
        answer = self.client.send(outgoing, stream=True, follow_redirects=False)
        onward = answer.next_request
        if onward and (onward.method != outgoing.method or origin_of(str(onward.url)) != origin_of(str(outgoing.url))):
            answer.close()
            place = self.credential.masked(str(onward.url.copy_with(query=None, userinfo=b"")))
            raise Problem(_("The server redirects to %(url)s. If that is right, use that address.") % {"url": place})
        return answer

    async def on_thread(self, step: Callable[[], Value]) -> Value:
        # A thread does not inherit the language, in which the client words its failures.
        translated = translation.override(translation.get_language())(step)
        try:
            return await anyio.to_thread.run_sync(translated)
        except Problem as problem:
            if anyio.current_time() < self.scope.deadline:
                self.failure = self.failure or problem
            self.scope.cancel()
            await anyio.lowlevel.checkpoint()
            raise


@dataclass
class Body(httpx2.AsyncByteStream):
    bridge: Bridge
    answer: httpx.Response

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = self.answer.iter_bytes()
        while chunk := await self.bridge.on_thread(lambda: next(chunks, b"")):
            yield chunk

    async def aclose(self) -> None:
        self.answer.close()
