"""What a web process does as it starts, while it already serves requests, and as it stops."""

import asyncio
import logging
from threading import Thread
from typing import Any

from django.db import Error, connection

from apps.chat.pool import POOL
from apps.core.errors import Problem
from apps.project.monitoring import reporting
from apps.scenes.live import warm

logger = logging.getLogger(__name__)

FINISH_SECONDS = 20


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    reporting.export()  # so that no turn waits for OpenTelemetry to load
    Thread(target=warm_up, name="warm-up", daemon=True).start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await finish_turns()
    reporting.stop()
    await send({"type": "lifespan.shutdown.complete"})


async def finish_turns() -> None:
    """Their sockets are closed by now, but the pages read on through another web process."""
    for _ in range(FINISH_SECONDS * 10):
        if not POOL.held:
            return
        await asyncio.sleep(0.1)


def warm_up() -> None:
    try:
        warm()
    except (Error, Problem):
        logger.warning("The busy scenes were not warmed.", exc_info=True)
    finally:
        connection.close()
