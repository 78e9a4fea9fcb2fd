from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from apps.core.outages import IMPATIENT


@dataclass
class Impatient:
    """Nothing that `application` serves waits for a database that is away."""

    application: Callable[..., Awaitable[None]]

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        token = IMPATIENT.set(True)
        try:
            await self.application(scope, receive, send)
        finally:
            IMPATIENT.reset(token)
