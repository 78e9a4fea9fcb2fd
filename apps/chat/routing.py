"""The ASGI application for WebSockets."""

from collections.abc import Awaitable, Callable
from typing import Any

from apps.chat.consumer import ChatConsumer

SOCKET_PATH = "/chat/socket/"

chat: Callable[..., Awaitable[None]] = ChatConsumer.as_asgi()


async def application(scope: dict[str, Any], receive: Callable[..., Any], send: Callable[..., Any]) -> None:
    if scope["path"] == SOCKET_PATH:
        await chat(scope, receive, send)
    else:
        await send({"type": "websocket.close"})
