"""A plan is tool steps as data: calls, branches and assertions, whose values may refer to what came before."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from apps.core.errors import Problem
from apps.tools.references import BrokenReference, resolve
from apps.tools.registry import find
from apps.tools.tool import Arguments, Tool
from apps.traces.models import Status, Step, Trace
from apps.traces.recorder import Recorder, Steps, StepStarted

# A `calling.Caller`, or `recorded`.
Answerer = Callable[[Tool, Arguments], JsonValue]

TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "present": lambda left, _right: left not in (None, "", [], {}),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class AssertionBroken(Problem):
    pass


class Node(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Test(Node):
    left: JsonValue
    operator: Literal["present", "==", "!=", "<", "<=", ">", ">="] = "present"
    right: JsonValue = None

    def holds(self, known: Mapping[str, JsonValue]) -> bool:
        try:
            return TESTS[self.operator](resolve(self.left, known), resolve(self.right, known))
        except TypeError:
            # A missing figure is neither above nor below a bound.
            return False
        except BrokenReference:
            if self.operator == "present":
                return False
            raise


class Call(Node):
    type: Literal["call"] = "call"
    id: str = Field(pattern=r"^\w+$")
    tool: str
    arguments: Arguments = {}


class Assertion(Node):
    type: Literal["assert"] = "assert"
    test: Test
    message: str


class Branch(Node):
    type: Literal["branch"] = "branch"
    test: Test
    then: list["PlanStep"] = []
    otherwise: list["PlanStep"] = []


PlanStep = Annotated[Call | Assertion | Branch, Field(discriminator="type")]


class Plan(Node):
    steps: list[PlanStep]


def run(steps: Sequence[PlanStep], known: dict[str, JsonValue], call: Answerer, recorder: Recorder) -> Steps[None]:
    """Each output joins `known` under its step's id, so what was learnt outlives a step that fails."""
    for step in steps:
        match step:
            case Branch():
                yield from run(step.then if step.test.holds(known) else step.otherwise, known, call, recorder)
            case Assertion() if not step.test.holds(known):
                raise AssertionBroken(step.message)
            case Call():
                tool = find(step.tool)
                arguments = {name: resolve(value, known) for name, value in step.arguments.items()}
                with recorder.step(Step.Kind.TOOL, tool.name, str(tool.label), arguments) as record:
                    yield StepStarted.of(record)
                    known[step.id] = record.output = call(tool, arguments)


def recorded(trace: Trace) -> Answerer:
    """Answer each call as it was answered in this trace, running no tool. Equal calls are answered in their order."""
    calls = list(trace.steps.filter(kind=Step.Kind.TOOL, status__in=[Status.SUCCESS, Status.UNSUPPORTED]))

    def call(tool: Tool, arguments: Arguments) -> JsonValue:
        same = [step for step in calls if (step.name, step.input) == (tool.name, arguments)]
        if not same:
            raise Problem(_("The trace holds no such call of %(tool)s.") % {"tool": tool.name})
        step = same[0]
        # The last answer stays, for a plan that asks more often than the recorded one did.
        if len(same) > 1:
            calls.remove(step)
        if step.status == Status.UNSUPPORTED:
            raise Problem(step.error)
        output: JsonValue = step.output
        return output

    return call
