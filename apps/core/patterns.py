"""Regular expressions that operators wrote. One that backtracks without end must not hold a thread."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import regex

SECONDS, SHARED_SECONDS = 0.25, 2
# `regex` writes counted repeats out, which `re` does not.
MAX_REPEATS = 100_000
COUNT = re.compile(r"\{(\d{1,10})")

_left: ContextVar[float | None] = ContextVar("seconds_for_patterns", default=None)


class TooSlow(Exception):
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern


@contextmanager
def sharing_time() -> Iterator[None]:
    """For many searches. One that takes too long, by itself or with those before it, raises `TooSlow`."""
    token = _left.set(SHARED_SECONDS)
    try:
        yield
    finally:
        _left.reset(token)


def finds(pattern: str, text: str) -> bool:
    """Whether `pattern` is found in `text`. Outside `sharing_time`, to take too long is not to find it."""
    began, found = time.thread_time(), _search(pattern, text)
    if (left := _left.get()) is not None:
        _left.set(left := left - (time.thread_time() - began))
        if found is None or left < 0:
            raise TooSlow(pattern)
    return bool(found)


def _search(pattern: str, text: str) -> bool | None:
    if math.prod(max(int(count), 1) for count in COUNT.findall(pattern)) > MAX_REPEATS:
        return bool(re.search(pattern, text))
    try:
        return bool(regex.search(pattern, text, timeout=SECONDS))
    except regex.error:
        return False
    except TimeoutError:
        return None
