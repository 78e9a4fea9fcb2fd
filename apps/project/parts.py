"""AdSteward's own processes: the web server, the job worker and its scheduler."""

import os
import sys

from apps.project.child import Child
from apps.project.home import Home, cache_folder

CELERY = ["-m", "celery", "--quiet"]
# It warns of pickled messages run as root, and only JSON is accepted.
NO_ROOT_WARNING = ["-W", "ignore:You're running the worker with superuser privileges"]


def children(home: Home, host: str, port: int) -> list[Child]:
    arguments = {
        "web": [
            *("-m", "uvicorn", "apps.project.asgi:application", f"--host={host}", f"--port={port}"),
            *("--lifespan=on", "--log-level=warning", "--timeout-graceful-shutdown=3", "--ws-max-size=1048576"),
        ],
        "worker": [
            *(*NO_ROOT_WARNING, *CELERY, "--app=apps.project.celery", "worker"),
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ],
        "scheduler": [*CELERY, "--app=apps.project.scheduler", "beat"],
    }
    environment = os.environ | {
        "ADSTEWARD_HOME": str(home.path),
        "ADSTEWARD_CACHE": str(cache_folder()),
        "ADSTEWARD_HOST": host,
        "CELERY_SKIP_CHECKS": "1",  # migrating has just run them
    }
    # Python and Celery import from the working folder first, and the user's might hold some other `apps`.
    options = {"env": environment, "cwd": home.run}
    return [Child(name, home, [sys.executable, *words], options) for name, words in arguments.items()]
