"""The answer that a follow-up leans on, as its trace recorded it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Subquery

from apps.agents.envelope import Request
from apps.agents.guards import is_allowed
from apps.agents.models import Turn
from apps.tools.tool import BUILT_IN
from apps.traces.models import Status, Step


@dataclass(frozen=True)
class Earlier:
    question: str
    # Its agent left variables, and so reads follow-ups itself.
    has_variables: bool
    # Of a registered tool, when one call gave the answer.
    call: Step | None


def earlier_in(steps: Sequence[Step]) -> Earlier | None:
    """The last answer that these steps hold."""
    answers = [each for each in steps if each.kind == Step.Kind.AGENT and each.status == Status.SUCCESS]
    last = answers[-1] if answers else None
    if not (last and last.output and last.input and "rewriteInput" in last.input):
        return None
    calls = [each for each in steps if each.parent == last.number and each.kind == Step.Kind.TOOL]
    is_one_call = len(calls) == 1 and calls[0].name not in BUILT_IN and last.name != "policy"
    return Earlier(last.input["rewriteInput"], bool(last.output["variables"]), calls[0] if is_one_call else None)


def last_turn(request: Request) -> Earlier | None:
    turn = request.turn
    if turn.conversation._state.adding or turn.about or request.unanswered:
        return None
    before = turn.followed().filter(state=Turn.State.DONE)
    steps = Step.objects.filter(trace=Subquery(before.values("trace")[:1]), trace__turn__account=turn.account)
    # A report's rows can be many, and a model's prompts long.
    earlier = earlier_in(list(steps.exclude(kind=Step.Kind.MODEL).exclude(kind=Step.Kind.TOOL, name__in=BUILT_IN)))
    return earlier if earlier and is_allowed(earlier.question, request.context.settings.guards) else None
