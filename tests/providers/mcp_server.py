"""A real server of the `mcp` SDK, on loopback. Each path serves it in another manner."""

import json
import socket
import threading
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import anyio
import uvicorn
from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tests.loopback import Asked

TOKEN = "walnut-lantern-77"
READS = ToolAnnotations(read_only_hint=True)
MANNERS = {
    "/modern": {},
    "/old/events": {},
    "/old/json": {"json_response": True},
    "/old/stateless": {"stateless_http": True},
    "/locked": {},
}


class Stock(BaseModel):
    sku: str
    left: int


def shop():
    server = MCPServer("Shop", log_level="CRITICAL")

    @server.tool(title="Stock", annotations=READS)
    def stock(sku: str) -> Stock:
        """How many are left."""
        return Stock(sku=sku, left=7)

    @server.tool(name="orders.cancel")
    def cancel(order: int) -> str:
        return f"cancelled {order}"

    @server.tool(annotations=READS, structured_output=False)
    def say(texts: list[str], picture: bool = False):
        return [*texts, *([Image(data=b"png", format="png")] if picture else [])]

    @server.tool(annotations=READS)
    def fail(reason: str) -> str:
        raise ToolError(reason)

    @server.tool(annotations=READS)
    async def dawdle() -> str:
        await anyio.sleep(2)
        return "late"

    return server


class Shop:
    """Under /old it is a server from before `server/discover`, and /locked wants the token."""

    def __init__(self, port):
        self.port, self.url, self.asked = port, f"http://127.0.0.1:{port}", []
        self.servers = {path: shop() for path in MANNERS}
        self.apps = {
            path: self.servers[path].streamable_http_app(streamable_http_path=path, **options)
            for path, options in MANNERS.items()
        }

    def methods(self):
        return [json.loads(each.body)["method"] if each.body else each.method for each in self.asked]

    @asynccontextmanager
    async def lifespan(self, _app):
        async with AsyncExitStack() as stack:
            for server in self.servers.values():
                await stack.enter_async_context(server.session_manager.run())
            yield

    async def __call__(self, scope, receive, send):
        request = Request(scope, receive)
        body, path = await request.body(), request.url.path
        self.asked.append(Asked(request.method, path, dict(request.query_params), request.headers, body))
        unread = [{"type": "http.request", "body": body}]

        async def again():
            return unread.pop() if unread else await receive()

        if path == "/locked" and request.headers.get("Authorization") != f"Bearer {TOKEN}":
            await Response(status_code=401)(scope, again, send)
        elif path.startswith("/old") and b"server/discover" in body:
            await Response(status_code=400)(scope, again, send)
        else:
            await self.apps[path](scope, again, send)


@contextmanager
def running_shop():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        shop = Shop(listener.getsockname()[1])
        app = Starlette(routes=[Route(path, shop) for path in MANNERS], lifespan=shop.lifespan)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield shop
        server.should_exit = True
        thread.join()
