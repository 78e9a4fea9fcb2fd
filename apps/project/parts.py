"""AdSteward's own processes: the web server, the job worker and its scheduler."""

import os
import runpy
import sys
import warnings

from apps.project.child import Child
from apps.project.home import Home, cache_folder

# Celery warns of pickled messages run as root, and only JSON is accepted.
ROOT_WARNING = "You're running the worker with superuser privileges"
MAX_FRAME = 2**20  # bytes of one message on a socket


def programs(host: str, port: int) -> dict[str, list[str]]:
    """Each part's module, and its arguments."""
    return {
        "web": [
            *("uvicorn", "apps.project.asgi:application", f"--host={host}", f"--port={port}"),
            *("--lifespan=on", "--log-level=warning", "--timeout-graceful-shutdown=3"),
            f"--ws-max-size={MAX_FRAME}",
            # An overloaded process reads the answers to its pings late, and must not drop its sockets for that.
            "--ws-ping-timeout=120",
        ],
        "worker": [
            *("celery", "--quiet", "--app=apps.project.celery", "worker"),
            *("--without-gossip", "--without-mingle", "--without-heartbeat"),
        ],
        "scheduler": ["celery", "--quiet", "--app=apps.project.scheduler", "beat"],
    }


def environment(home: Home, host: str) -> dict[str, str]:
    return {
        "ADSTEWARD_HOME": str(home.path),
        "ADSTEWARD_CACHE": str(cache_folder()),
        "ADSTEWARD_HOST": host,
        "CELERY_SKIP_CHECKS": "1",  # migrating has run them
    }


def children(home: Home, host: str, port: int) -> list[Child]:
    # Python and Celery import from the working folder first, and the user's might hold some other `apps`.
    options = {"env": os.environ | environment(home, host), "cwd": home.run}
    python = [sys.executable, "-W", f"ignore:{ROOT_WARNING}", "-m"]
    return [Child(name, home, [*python, *words], options) for name, words in programs(host, port).items()]


def become(program: list[str], home: Home) -> None:
    """Be what such a child is, in this process, which gets the signals and need not load Django a second time."""
    os.chdir(home.run)
    warnings.filterwarnings("ignore", ROOT_WARNING)
    sys.argv = list(program)
    runpy.run_module(program[0], run_name="__main__")
