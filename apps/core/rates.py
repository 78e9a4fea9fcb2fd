"""How often something may happen, counted in Valkey so that all processes share the count.

A minute begins with its first event. While Valkey is away nothing is counted, and nothing is refused.
"""

from contextlib import suppress
from functools import cache

import redis
from django.conf import settings
from django.utils.translation import gettext as _

from apps.core.errors import Busy

SECONDS = 60
PATIENCE = 0.5  # seconds


class TooOften(Busy):
    def __init__(self, seconds: int) -> None:
        super().__init__(_("That was too many in one minute. Try again in %(seconds)d s.") % {"seconds": seconds})
        self.seconds = seconds


@cache
def client(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_timeout=PATIENCE, socket_connect_timeout=PATIENCE)


def count(key: str, amount: int = 1) -> tuple[int, int]:
    """The count so far in this minute, and the seconds that are left of it."""
    key = f"{settings.RATES_PREFIX}:{key}"
    with suppress(redis.RedisError):
        commands = client(settings.REDIS_URL).pipeline()
        commands.set(key, 0, ex=SECONDS, nx=True).incrby(key, amount).ttl(key)  # type: ignore[union-attr]
        _made, total, left = commands.execute()
        return total, max(left, 1)
    return 0, 0


def spend(key: str, a_minute: int) -> None:
    """Count one, and refuse it if it is one too many. A limit of 0 is none."""
    if a_minute:
        total, left = count(key)
        if total > a_minute:
            raise TooOften(left)


def check(key: str, a_minute: int) -> None:
    """Refuse once the limit is reached, where only failures are counted."""
    total, left = count(key, 0)
    if total >= a_minute:
        raise TooOften(left)
