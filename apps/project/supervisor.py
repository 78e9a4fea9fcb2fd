"""Keeps children running."""

import time
from dataclasses import dataclass

from apps.project.child import Child
from apps.project.terminal import say

FIRST_DELAY = 0.5
LONGEST_DELAY = 30.0
STEADY_SECONDS = 60  # a child that lasted this long starts its delays afresh


@dataclass
class Watch:
    """Restarts one child, waiting twice as long each time that it dies young."""

    child: Child
    started_at: float
    deaths: int = 0  # in a row
    restart_at: float | None = None

    def check(self, now: float) -> None:
        if self.restart_at is None:
            if not self.child.running():
                self.deaths = 1 if now - self.started_at >= STEADY_SECONDS else self.deaths + 1
                delay = min(FIRST_DELAY * 2 ** min(self.deaths - 1, 16), LONGEST_DELAY)
                self.restart_at = now + delay
                say(f"The {self.child.name} process ended. Starting it again in {delay:g} s.")
        elif now >= self.restart_at:
            self.started_at, self.restart_at = now, None
            self.child.start()


class Supervisor:
    def __init__(self, children: list[Child]) -> None:
        self.watches = [Watch(child, time.monotonic()) for child in children]

    def step(self) -> None:
        time.sleep(0.2)
        for watch in self.watches:
            watch.check(time.monotonic())

    def failing(self) -> Child | None:
        """A child that keeps dying as soon as it starts."""
        return next((watch.child for watch in self.watches if watch.deaths >= 3), None)
