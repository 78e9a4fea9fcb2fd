"""What a web process does as it starts. It serves requests meanwhile."""

import logging
from threading import Thread
from typing import Any

from django.db import Error, connection

from apps.core.errors import Problem
from apps.scenes.live import warm

logger = logging.getLogger(__name__)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    Thread(target=warm_up, name="warm-up", daemon=True).start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


def warm_up() -> None:
    try:
        warm()
    except (Error, Problem):
        logger.warning("The busy scenes were not warmed.", exc_info=True)
    finally:
        connection.close()
