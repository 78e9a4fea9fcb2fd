"""Collects a turn's steps in memory, so that storing its trace costs three statements."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from copy import copy
from dataclasses import dataclass
from threading import Lock
from time import perf_counter, time_ns
from typing import TypeAlias, TypeVar
from uuid import uuid4

from django.db import transaction
from django.dispatch import Signal
from pydantic import JsonValue

from apps.core.errors import Problem
from apps.traces.models import Status, Step, Trace
from apps.traces.tallies import count_trace

# Sent with `trace` and `recorder`, once the trace is committed.
stored = Signal()


@dataclass(frozen=True)
class StepStarted:
    """Told to whoever watches the turn. `label` is written for the asker."""

    number: int
    label: str

    @classmethod
    def of(cls, step: Step) -> "StepStarted":
        return cls(step.number, step.label)


@dataclass(frozen=True)
class Said:
    """The next piece of the answer's text, which will not be taken back."""

    text: str


class Paused(Exception):
    """The work goes on only when a person has said so. It is no `Problem`, so that nothing takes it for a failure."""


Result = TypeVar("Result")
Steps: TypeAlias = Generator[StepStarted | Said, None, Result]


def drained(steps: Steps[Result]) -> Result:
    """Run steps that nobody watches."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result


def relayed(steps: Steps[Result], reword: Callable[[Said], Said | None]) -> Steps[Result]:
    """The same steps, with what they say changed or held back."""
    with closing(steps):
        while True:
            try:
                event = next(steps)
            except StopIteration as end:
                result: Result = end.value
                return result
            if told := reword(event) if isinstance(event, Said) else event:
                yield told


class Recorder:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.open: list[int] = []
        # Of whatever the steps used that has versions, such as {"tool:weather": 3}.
        self.versions: dict[str, int] = {}
        # Each is given the trace once it is stored, in the same transaction.
        self.sequels: list[Callable[[Trace], None]] = []
        self.began, self.began_ns = perf_counter(), time_ns()
        # Known from the start, so that the log can name it.
        self.trace_id = uuid4()
        self.numbering = Lock()

    def branch(self) -> "Recorder":
        """For another thread. Its steps join these, numbered as they begin, and nest under the step now open."""
        branch = copy(self)
        branch.open = list(self.open)
        return branch

    def within(self, step: Step) -> list[Step]:
        """The steps inside it, at any depth."""
        inside = {step.number: step}
        for each in self.steps[step.number :]:
            if each.parent in inside:
                inside[each.number] = each
        return list(inside.values())[1:]

    @property
    def elapsed_ms(self) -> float:
        return round((perf_counter() - self.began) * 1000, 2)

    @contextmanager
    def step(self, kind: Step.Kind, name: str, label: str, input: JsonValue) -> Iterator[Step]:
        step = Step(
            parent=self.open[-1] if self.open else None,
            kind=kind,
            name=name,
            label=label,
            input=input,
            started_ms=self.elapsed_ms,
        )
        with self.numbering:
            step.number = len(self.steps) + 1
            self.steps.append(step)
        self.open.append(step.number)
        try:
            yield step
        except GeneratorExit:
            step.status = Status.STOPPED
            raise
        except Paused:
            step.status = Status.WAITING
            raise
        except Problem as problem:
            step.status = Status.FAILED if problem.status >= 500 else Status.UNSUPPORTED
            step.error = str(problem)
            raise
        except Exception as fault:
            # The asker may read the trace, so a fault's details go to the log only.
            step.status, step.error = Status.FAILED, type(fault).__name__
            raise
        finally:
            self.open.pop()
            step.duration_ms = round(self.elapsed_ms - step.started_ms, 2)

    def store(self, trace: Trace) -> None:
        trace.duration_ms = self.elapsed_ms
        trace.versions = trace.versions | self.versions
        used = [step.usage for step in self.steps]
        for name in ("prompt_tokens", "output_tokens", "cost"):
            setattr(trace, name, sum(each.get(name, 0) for each in used))
        trace.save(force_insert=True)
        for step in self.steps:
            step.trace, step.created_at = trace, trace.created_at
        Step.objects.bulk_create(self.steps)
        count_trace(trace, self.steps)
        for sequel in self.sequels:
            sequel(trace)
        transaction.on_commit(lambda: stored.send_robust(Trace, trace=trace, recorder=self))
