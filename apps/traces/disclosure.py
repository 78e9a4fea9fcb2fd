"""What an asker may read of a trace: no prompt, and none of a model's words that were not checked."""

from collections.abc import Iterable
from copy import copy

from apps.accounts.models import Member
from apps.traces.models import Step, Trace

# The policy's tools that carry a model's own words. Their errors quote the figures that had no source.
WORDY = frozenset({"reply", "ask_user", "deep_think"})


def steps_for(viewer: Member, trace: Trace) -> list[Step]:
    steps = trace.steps.all()
    return list(steps) if viewer.is_operator else for_asker(steps)


def for_asker(steps: Iterable[Step]) -> list[Step]:
    return [withheld(step) if is_withheld(step) else step for step in steps]


def is_withheld(step: Step) -> bool:
    is_wordy = step.kind == Step.Kind.TOOL and step.name in WORDY
    return is_wordy or step.kind == Step.Kind.MODEL or is_refused_call(step)


def is_refused_call(step: Step) -> bool:
    """A guard has an input only when a model wrote it, and then the model chose the name too."""
    return step.kind == Step.Kind.GUARD and step.input is not None


def withheld(step: Step) -> Step:
    shown = copy(step)
    shown.input = shown.output = None
    shown.is_withheld = True
    # A failed call's message is written for the asker, and its cause is in the output.
    if step.kind != Step.Kind.MODEL:
        shown.error = ""
    if is_refused_call(step):
        shown.name = "refused_call"
    return shown
