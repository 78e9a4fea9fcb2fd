"""Refuses an oversized request at the door. Django stores a whole body before any view can look at its size."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext as _

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MEGABYTE = 1024 * 1024
MAX_UPLOAD = 200 * MEGABYTE
FORM_OVERHEAD = MEGABYTE
LINGER_SECONDS = 30


@dataclass
class BodyLimit:
    application: Callable[..., Awaitable[None]]
    file_limit: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = self.file_limit + FORM_OVERHEAD
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
            await self._refuse(scope, receive, send, more_to_come=True)
            return

        received = 0

        # A chunked body states no length.
        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await self._refuse(scope, receive, send, more_to_come=message.get("more_body", False))
            return {"type": "http.disconnect"}

        await self.application(scope, counted, send)

    async def _refuse(self, scope: Scope, receive: Receive, send: Send, *, more_to_come: bool) -> None:
        with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
            detail = _("The upload is larger than %(limit)d MB.") % {"limit": self.file_limit // MEGABYTE}
        body = json.dumps({"detail": detail}, ensure_ascii=False).encode()
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 413, "headers": [*headers, (b"connection", b"close")]})
        await send({"type": "http.response.body", "body": body, "more_body": True})
        # Many clients read nothing until they have sent everything, and would see a reset instead of the answer.
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while more_to_come:
                    more_to_come = (await receive()).get("more_body", False)
        await send({"type": "http.response.body"})
