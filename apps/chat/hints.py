"""Tells sockets to look again, from a thread of its own.

So a turn never waits for Valkey, and one connection serves every hint: `async_to_sync` would make an event loop and a
connection for each.
"""

import asyncio
import logging
from threading import Lock, Thread

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

log = logging.getLogger(__name__)

# How long a hint that can wait does. Any other for its group takes its place.
WAIT_SECONDS = 0.1


class Sender:
    def __init__(self) -> None:
        # In order, and each once: a second "look again" adds nothing to one that has not left yet.
        self.waiting: dict[tuple[str, str], None] = {}
        self.deferred: set[tuple[str, str]] = set()
        self.lock = Lock()
        self.loop: asyncio.AbstractEventLoop | None = None
        self.is_sending = False

    def send(self, group: str, handler: str, can_wait: bool = False) -> None:
        hint = group, handler
        with self.lock:
            if not self.loop:
                self.loop = asyncio.new_event_loop()
                Thread(target=self.loop.run_forever, name="hints", daemon=True).start()
            if not can_wait:
                self.deferred.discard(hint)
                self.waiting[hint] = None
                if not self.is_sending:
                    self.is_sending = True
                    asyncio.run_coroutine_threadsafe(self.send_all(), self.loop)
            elif hint not in self.deferred:
                self.deferred.add(hint)
                self.loop.call_soon_threadsafe(self.loop.call_later, WAIT_SECONDS, self.send_deferred, hint)

    def send_deferred(self, hint: tuple[str, str]) -> None:
        if hint in self.deferred:
            self.send(*hint)

    async def send_all(self) -> None:
        while hints := self.take():
            layer = channel_layers[DEFAULT_CHANNEL_LAYER]
            sends = (layer.group_send(group, {"type": handler}) for group, handler in hints)
            for error in filter(None, await asyncio.gather(*sends, return_exceptions=True)):
                log.warning("A hint was not sent: %s", error)

    def take(self) -> list[tuple[str, str]]:
        with self.lock:
            hints, self.waiting = list(self.waiting), {}
            self.is_sending = bool(hints)
        return hints


send = Sender().send
