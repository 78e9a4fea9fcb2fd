"""Whether the code now running is a replay, which changes nothing and counts in no statistics.

It is ambient, as the organisation's scope is, so that it holds in nested agents, stories and a turn's other threads.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Replay:
    # The turn came to a change that asks for no confirmation, such as a memory, and was stopped there.
    was_held_back: bool = False
    # What the turn had to go without, through no fault of the assistant.
    lack: str = ""


_current: ContextVar[Replay | None] = ContextVar("replay", default=None)


@contextmanager
def replaying() -> Iterator[Replay]:
    token = _current.set(replay := Replay())
    try:
        yield replay
    finally:
        _current.reset(token)


def is_replay() -> bool:
    return _current.get() is not None


def note_lack(reason: str) -> None:
    if replay := _current.get():
        replay.lack = reason


def hold_back() -> bool:
    """Called before a change. True if it must not be made."""
    if replay := _current.get():
        replay.was_held_back = True
    return replay is not None
