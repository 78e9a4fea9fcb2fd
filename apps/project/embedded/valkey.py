"""The embedded Valkey. It has no TCP port, and saves nothing: it only carries messages."""

from pathlib import Path
from typing import IO

import redis

from apps.project.child import Child
from apps.project.embedded import user
from apps.project.home import Home


def child(home: Home, programs: Path, log: IO[bytes]) -> Child:
    return Child(
        "valkey",
        home,
        [
            programs / "valkey-server",
            "--port",
            "0",
            "--unixsocket",
            home.valkey_socket,
            "--dir",
            home.sockets,
            "--save",
            "",
        ],
        user.process_options() | {"stdout": log, "stderr": log},
    )


def ping(url: str) -> None:
    """Raise a RedisError unless a server answers at `url`."""
    with redis.Redis.from_url(url, socket_timeout=5, socket_connect_timeout=5) as client:
        client.ping()


def answers(home: Home) -> bool:
    try:
        ping(home.redis_url)
    except redis.RedisError:
        return False
    return True
