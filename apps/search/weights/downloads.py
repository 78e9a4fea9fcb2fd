"""Whether a model is on this machine, and how getting it is going. Files say so, as every process must see it."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
import time
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

FIRST_DELAY, LONGEST_DELAY = 30, 15 * 60
# Indexing waits for no download that has been silent, or has gone on, for longer than these.
STALLED_SECONDS, PATIENCE_SECONDS = 45, 10 * 60
# HF_ENDPOINT is read by the hub's client. Mirrors do not serve Xet.
QUIET = {"HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "HF_HUB_VERBOSITY": "error"}

_children: dict[Path, subprocess.Popen[bytes]] = {}
_starting = threading.Lock()


@dataclass(frozen=True)
class State:
    started_at: float = 0
    changed_at: float = 0
    done: int = 0  # bytes
    total: int = 0
    converting: bool = False
    error: str = ""
    failures: int = 0  # in a row

    @property
    def fraction(self) -> float:
        return min(self.done / self.total, 1) if self.total else 0


@dataclass(frozen=True)
class Download:
    name: str
    cache: Path = field(repr=False)

    @cached_property
    def folder(self) -> Path:
        """It exists only once the model is whole."""
        readable = re.sub(r"[^\w-]", "-", Path(self.name).name, flags=re.ASCII)[:60]
        return self.cache / f"{readable}-{hashlib.sha256(self.name.encode()).hexdigest()[:12]}"

    @property
    def lock(self) -> Path:
        return self.folder.with_suffix(".lock")

    @property
    def ready(self) -> bool:
        return self.folder.exists()

    def running(self) -> bool:
        if (child := _children.get(self.folder)) and child.poll() is None:
            return True
        if not self.lock.exists():
            return False
        try:
            with FileLock(self.lock, blocking=False):
                return False
        except Timeout:
            return True

    def state(self) -> State:
        try:
            return State(**json.loads(self.folder.with_suffix(".json").read_text()))
        except FileNotFoundError:
            return State()

    def record(self, state: State) -> None:
        draft = self.folder.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(asdict(state) | {"changed_at": time.time()}))
        draft.replace(self.folder.with_suffix(".json"))

    def start(self, *, at_once: bool = False) -> None:
        """In the background. After a failure it does nothing for a while, unless `at_once`."""
        with _starting:
            if self.ready or self.running():
                return
            state = self.state()
            delay = min(FIRST_DELAY * 2 ** min(state.failures - 1, 10), LONGEST_DELAY) if state.failures else 0
            if not at_once and time.time() < state.changed_at + delay:
                return
            # The servers' programs are kept beside it, and may run as another user.
            self.cache.mkdir(mode=0o755, parents=True, exist_ok=True)
            self.record(State(started_at=time.time(), failures=0 if at_once else state.failures))
            child = _children[self.folder] = subprocess.Popen(
                [sys.executable, "-m", "apps.search.weights.fetch", self.name, self.cache],
                stdin=subprocess.PIPE,  # it ends when this is closed
                cwd=Path(__file__).parents[3],
                env=os.environ | QUIET,
                start_new_session=True,
            )
            threading.Thread(target=_reap, args=[child], name="model-download", daemon=True).start()

    def worth_waiting_for(self) -> bool:
        if self.ready or not self.running():
            return False
        state, now = self.state(), time.time()
        moving = state.converting or (now - state.changed_at < STALLED_SECONDS and (state.done or not state.failures))
        return bool(moving) and now - state.started_at < PATIENCE_SECONDS


def _reap(child: subprocess.Popen[bytes]) -> None:
    child.wait()
    assert child.stdin
    child.stdin.close()
