"""A turn's question, offered as a sample to the tools that the turn met."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from apps.tools.models import Sample
from apps.tools.registry import registrations
from apps.tools.samples.questions import key_of
from apps.traces.models import Origin, Step, Trace


@dataclass
class Offer:
    tool: str
    called: bool = False
    # What recall gave it in that turn.
    score: float | None = None
    # The question, if the tool has it already.
    sample: Sample | None = None


def turns() -> QuerySet[Trace]:
    """A direct call has no question."""
    return Trace.objects.filter(origin=Origin.TURN)


def offers_for(trace: Trace) -> list[Offer]:
    """The tools called, then those recalled, then any other that has the question."""
    steps = list(trace.steps.filter(Q(kind=Step.Kind.TOOL) | Q(kind=Step.Kind.PLANNER, name="recall")).defer("input"))
    offers = {step.name: Offer(step.name, called=True) for step in steps if step.kind == Step.Kind.TOOL}
    for name, score in recalled_in(steps):
        offers.setdefault(name, Offer(name)).score = score
    for sample in Sample.objects.filter(key=key_of(trace.input)).select_related("tool").order_by("tool__name"):
        offers.setdefault(sample.tool.name, Offer(sample.tool.name)).sample = sample
    alive = set(registrations(trace.organisation_id).filter(name__in=offers).values_list("name", flat=True))
    return [offer for name, offer in offers.items() if name in alive]


def recalled_in(steps: list[Step]) -> Iterator[tuple[str, float]]:
    for step in steps:
        if step.kind == Step.Kind.PLANNER and isinstance(step.output, dict):
            yield from ((each["name"], each["score"]) for each in step.output.get("tools", ()))
