"""A tool's real outputs, from the steps of traces."""

from django.db.models import QuerySet
from pydantic import JsonValue

from apps.scenes.shapes import outline
from apps.traces.models import Origin, Status, Step

LOOKED_AT, OFFERED = 50, 10


def calls_of(tool: str) -> QuerySet[Step]:
    """Those that succeeded, the latest first."""
    steps = Step.objects.filter(kind=Step.Kind.TOOL, name=tool, status=Status.SUCCESS)
    steps = steps.exclude(trace__origin=Origin.EVALUATION)
    return steps.select_related("trace").defer("trace__answer").order_by("-id")


def varied_calls(tool: str) -> list[Step]:
    """To pick examples from: the latest of each shape, and then the latest of the rest. No output comes twice."""
    distinct: list[Step] = []
    outputs: list[JsonValue] = []
    for step in calls_of(tool)[:LOOKED_AT] if tool else ():
        if step.output not in outputs:
            distinct.append(step)
            outputs.append(step.output)
    firsts = {outline(step.output): step for step in reversed(distinct)}.values()
    return sorted(distinct, key=lambda step: step not in firsts)[:OFFERED]
