"""The run that a candidate was made from, with what pruning left of it."""

import json

from pydantic import BaseModel, JsonValue

from apps.agents.policy.abilities.answering import REPLY
from apps.stories.evolution.models import Candidate
from apps.traces.models import Step


class OriginalStep(BaseModel):
    number: int
    tool: str
    arguments: JsonValue
    is_kept: bool

    @property
    def written(self) -> str:
        return json.dumps(self.arguments, ensure_ascii=False) if self.arguments else ""


def original_of(candidate: Candidate) -> list[OriginalStep]:
    """The calls that the agents chose, without those inside them."""
    steps = (
        Step.objects.filter(trace=candidate.example_id).defer("output") if candidate.example_id else Step.objects.none()
    )
    calls = {each.number: each for each in steps.filter(kind=Step.Kind.TOOL).exclude(name=REPLY)}
    return [
        OriginalStep(number=number, tool=each.name, arguments=each.input, is_kept=number in candidate.kept)
        for number, each in calls.items()
        if each.parent not in calls
    ]
