"""The channel layer. It only carries hints, so a chat goes on without Valkey, at the pace of its heartbeat.

It publishes and subscribes. The layer that keeps queues in Valkey takes eight round trips for each hint, and its
sockets take turns to listen, so that a busy process falls behind.
"""

import asyncio
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis.exceptions import RedisError

# How long a socket waits to have joined or left a group.
PATIENCE_SECONDS = 0.5


class ChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.changes: dict[tuple[str, str, str], asyncio.Task[None]] = {}

    async def new_channel(self) -> str:
        """It hears only its groups, so a socket can open while Valkey is away."""
        self.channels[name := uuid4().hex] = asyncio.Queue()
        return name

    def end_channel(self, channel: str) -> None:
        """The library does so only for a consumer that was listening when it ended."""
        self.channels.pop(channel, None)

    def remind(self, channel: str, message: dict[str, Any], seconds: float) -> asyncio.TimerHandle:
        """A message to oneself, which needs no Valkey."""
        deliver = self.channels[channel].put_nowait
        return asyncio.get_running_loop().call_later(seconds, deliver, self.serialize(message))

    async def group_add(self, group: str, channel: str) -> None:
        await self.change("group_add", group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await self.change("group_discard", group, channel)

    async def change(self, method: str, group: str, channel: str) -> None:
        """It goes on in the background if Valkey is slow: a process's sockets take turns, each up to its time-out."""

        async def carry_out() -> None:
            try:
                # The library's listener reconnects too. When both read the greeting, the second gets a RuntimeError.
                with suppress(RedisError, RuntimeError):
                    await getattr(self._get_layer(), method)(group, channel)
            finally:
                del self.changes[key]

        if (key := (method, group, channel)) not in self.changes:
            self.changes[key] = task = asyncio.create_task(carry_out())
            await asyncio.wait([task], timeout=PATIENCE_SECONDS)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        with suppress(RedisError):
            await self._get_layer().group_send(group, message)
