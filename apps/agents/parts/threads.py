"""Runs generators of steps side by side, and is itself one."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from contextvars import copy_context
from threading import BoundedSemaphore

from django.db import connection
from django.utils import timezone, translation

from apps.traces.recorder import Said, Steps, StepStarted

THREADS = 8

EXECUTOR = ThreadPoolExecutor(THREADS, thread_name_prefix="part")
SEATS = BoundedSemaphore(THREADS)


class Strand:
    """One generator, with the scope, language and time zone of the turn, on whichever thread moves it on."""

    def __init__(self, steps: Steps[None]) -> None:
        self.steps, self.context = steps, copy_context()
        self.language, self.zone = translation.get_language(), timezone.get_current_timezone()

    def advance(self) -> StepStarted | Said | None:
        try:
            return self.context.run(self._next)
        finally:
            connection.close()

    def close(self) -> None:
        self.context.run(self.steps.close)

    def _next(self) -> StepStarted | Said | None:
        with translation.override(self.language), timezone.override(self.zone):
            return next(self.steps, None)


def side_by_side(works: Sequence[Steps[None]]) -> Steps[None]:
    """Each goes on only when its last event has been taken, so closing this stops them all before their next step."""
    with seats(len(works)) as seated:
        if not seated:
            for work in works:
                yield from work
            return
        with ExitStack() as stack:
            strands = [stack.enter_context(closing(Strand(work))) for work in works]
            moving = {EXECUTOR.submit(each.advance): each for each in strands}
            # A generator cannot be closed while it runs.
            stack.callback(wait, moving)
            while moving:
                # The wait may be long, and needs no connection.
                connection.close()
                for future in wait(moving, return_when=FIRST_COMPLETED).done:
                    strand = moving.pop(future)
                    if event := future.result():
                        yield event
                        moving[EXECUTOR.submit(strand.advance)] = strand


@contextmanager
def seats(count: int) -> Iterator[bool]:
    """A turn that finds the pool full works alone, and so never waits for another's slow tool.

    So does one inside a transaction, whose rows no other thread could see.
    """
    with ExitStack() as stack:
        seated = count > 1 and not connection.in_atomic_block
        for _seat in range(count):
            if seated := seated and SEATS.acquire(blocking=False):
                stack.callback(SEATS.release)
        if not seated:
            stack.close()
        yield seated
