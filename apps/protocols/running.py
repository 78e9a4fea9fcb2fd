"""Work for a protocol's request, on the chat's bounded pool."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import Future
from contextlib import closing
from threading import Event as Flag
from typing import TypeVar
from uuid import uuid4

from django.db import connection
from django.utils import translation

from apps.accounts.models import Member
from apps.agents.models import Turn
from apps.agents.turns import Event, run_turn
from apps.chat import pool
from apps.core import lanes

Result = TypeVar("Result")


def started(member: Member, work: Callable[[], Result]) -> Future[Result]:
    """In the member's scope and the present language. The caller has checked that the lanes have room."""
    future: Future[Result] = Future()
    language = translation.get_language()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                with translation.override(language):
                    future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    pool.POOL.submit(uuid4(), member.organisation, run)
    return future


def admit() -> None:
    """For a view that is about to wait for the pool, whose threads need the connections."""
    lanes.check_room()
    connection.close()


def done(member: Member, work: Callable[[], Result]) -> Result:
    admit()
    return started(member, work).result()


async def awaited(member: Member, work: Callable[[], Result]) -> Result:
    lanes.check_room()
    return await asyncio.wrap_future(started(member, work))


async def events_of(turn: Turn) -> AsyncGenerator[Event, None]:
    """When the reader leaves, the turn stops at its next event, and is stored as stopped."""
    loop, left = asyncio.get_running_loop(), Flag()
    events: asyncio.Queue[Event | None] = asyncio.Queue()

    def relay() -> None:
        with closing(run_turn(turn)) as progress:
            for event in progress:
                if left.is_set():
                    return
                loop.call_soon_threadsafe(events.put_nowait, event)
                # The step may wait long on something else, and needs no connection for that.
                connection.close()

    running = asyncio.wrap_future(started(turn.conversation.member, relay))
    running.add_done_callback(lambda _: events.put_nowait(None))
    try:
        while event := await events.get():
            yield event
        await running
    finally:
        left.set()
        running.cancel()
