"""The outermost ASGI application. It answers probes and scrapes, and counts everything else."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from io import BytesIO
from time import perf_counter
from typing import IO

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from starlette.responses import Response

from apps.core.metrics import REQUEST_SECONDS, REQUESTS, SOCKETS
from apps.project.body_limit import Message, Receive, Scope, Send
from apps.project.monitoring.health import livez, readyz
from apps.project.monitoring.scraping import metrics
from apps.protocols.mcp.door import PATHS as MCP_PATHS

# They are asked by IP address over plain HTTP, which Django's middleware would refuse or redirect.
PROBES: dict[str, Callable[[HttpRequest], Awaitable[HttpResponse]]] = {
    "/livez": livez,
    "/readyz": readyz,
    "/metrics": metrics,
}
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
CLIENT_LEFT = 499
REQUEST = "adsteward.request"


class NotedRequest(ASGIRequest):
    """Leaves itself in the scope, where the door finds the route that Django chose for it."""

    def __init__(self, scope: Scope, body_file: IO[bytes]) -> None:
        super().__init__(scope, body_file)
        scope[REQUEST] = self


@dataclass
class Monitored:
    application: Callable[..., Awaitable[None]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        elif scope["type"] != "http":
            await self.application(scope, receive, send)
        elif probe := PROBES.get(scope["path"]):
            request = ASGIRequest({**scope, "query_string": b""}, BytesIO())
            is_safe = request.method in ("GET", "HEAD")
            response = await probe(request) if is_safe else HttpResponseNotAllowed(["GET", "HEAD"])
            headers = {**response.headers, "Cache-Control": "no-store"}
            await Response(response.content, response.status_code, headers)(scope, receive, send)  # type: ignore[arg-type]
        else:
            await self._request(scope, receive, send)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def watched(message: Message) -> None:
            if message["type"] == "websocket.accept":
                while_open.enter_context(SOCKETS.track_inprogress())
            await send(message)

        with ExitStack() as while_open:
            await self.application(scope, receive, watched)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, has_answered = perf_counter(), False

        def count(status: int) -> None:
            nonlocal has_answered
            if not has_answered:
                has_answered, route = True, route_of(scope)
                REQUESTS.labels(route, scope["method"] if scope["method"] in METHODS else "other", status).inc()
                REQUEST_SECONDS.labels(route).observe(perf_counter() - began)

        async def watched(message: Message) -> None:
            if message["type"] == "http.response.start":
                count(message["status"])
            await send(message)

        try:
            await self.application(scope, receive, watched)
        except Exception:
            count(500)
            raise
        finally:
            count(CLIENT_LEFT)


def route_of(scope: Scope) -> str:
    request: HttpRequest | None = scope.pop(REQUEST, None)
    if request and request.resolver_match:
        return f"/{request.resolver_match.route}"
    if scope["path"] in MCP_PATHS:
        return MCP_PATHS[0]
    return settings.STATIC_URL if scope["path"].startswith(settings.STATIC_URL) else "other"
