"""The channel layer. It only carries hints, so a chat goes on without Valkey, at the pace of its heartbeat."""

import asyncio
from contextlib import suppress
from typing import Any

from channels_redis.core import RedisChannelLayer
from redis.asyncio import BlockingConnectionPool
from redis.exceptions import RedisError

RETRY_SECONDS = 1
# For each event loop.
CONNECTIONS = 8


class ChannelLayer(RedisChannelLayer):  # type: ignore[misc]
    def create_pool(self, index: int) -> BlockingConnectionPool:
        """The usual pool opens a connection for each socket that acts at the same moment, and keeps them all."""
        options = dict(self.hosts[index])
        return BlockingConnectionPool.from_url(options.pop("address"), max_connections=CONNECTIONS, **options)

    async def receive(self, channel: str) -> Any:
        """Cancel until it has ended.

        redis-py writes inside `asyncio.wait_for`, which on Python 3.11 swallows a cancellation that comes as the write
        ends. The consumer of a socket that closed at that moment would listen for ever.
        """
        listening = asyncio.ensure_future(self.listen(channel))
        try:
            return await asyncio.shield(listening)
        finally:
            while listening.cancel():
                await asyncio.wait([listening], timeout=0.1)

    async def listen(self, channel: str) -> Any:
        while True:
            with suppress(RedisError):
                return await super().receive(channel)
            await asyncio.sleep(RETRY_SECONDS)

    async def group_add(self, group: str, channel: str) -> None:
        with suppress(RedisError):
            await super().group_add(group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        with suppress(RedisError):
            await super().group_discard(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        with suppress(RedisError):
            await super().group_send(group, message)
