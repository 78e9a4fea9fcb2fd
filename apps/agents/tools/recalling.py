"""Recall for a turn. It is a step of the trace, and runs once for each question."""

from django.utils.translation import gettext as _

from apps.agents.envelope import Request
from apps.core.memo import once
from apps.tools.recall.finding import Recalled, recall
from apps.traces.models import Step

SHOWN = 5


def recalled_for(request: Request, question: str) -> Recalled:
    context = request.context

    def look() -> Recalled:
        tools = context.settings.tools
        with request.recorder.step(Step.Kind.PLANNER, "recall", _("Looking for a tool"), question) as step:
            found = recall(
                context.member,
                question,
                [context.agent],
                max(tools.offered, SHOWN),
                settings=tools,
                memo=context.loaded,
            )
            ranked = [{"name": each.name, "score": each.score} for each in found.tools]
            step.output = {"tools": ranked, "match": found.match, "clear": found.clear}
        return found

    return once(context.loaded, f"recall:{context.agent}:{question}", look)
