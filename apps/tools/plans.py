"""A plan is tool steps as data: calls, branches and assertions, whose values may refer to what came before."""

import operator
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from apps.core.errors import Problem
from apps.tools.calling import Caller
from apps.tools.references import BrokenReference, look_up, path_of, resolve
from apps.tools.registry import find
from apps.tools.rows.query import RowQuery
from apps.tools.rows.table import ORDERINGS, number_of
from apps.tools.tool import Arguments, Tool
from apps.traces.models import Status, Step, Trace
from apps.traces.recorder import Paused, Recorder, Steps, StepStarted

# A `calling.Caller`, or `recorded`.
Answerer = Callable[[Tool, Arguments], JsonValue]

TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "present": lambda left, _right: left not in (None, "", [], {}),
    "absent": lambda left, _right: left in (None, "", [], {}),
    "in": lambda left, right: left in right,
    "contains": operator.contains,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class AssertionBroken(Problem):
    pass


class NotRecorded(Problem):
    pass


class Node(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Test(Node):
    left: JsonValue
    operator: Literal["present", "absent", "in", "contains", "==", "!=", "<", "<=", ">", ">="] = "present"
    right: JsonValue = None

    def holds(self, known: Mapping[str, JsonValue]) -> bool:
        try:
            sides = resolve(self.left, known), resolve(self.right, known)
            # Many services send their figures as text.
            if self.operator in ORDERINGS and None not in (figures := [number_of(each) for each in sides]):
                return TESTS[self.operator](*figures)
            return TESTS[self.operator](*sides)
        except TypeError:
            # A missing figure is neither above nor below a bound.
            return False
        except BrokenReference:
            if self.operator in ("present", "absent"):
                return self.operator == "absent"
            raise


class Call(Node):
    type: Literal["call"] = "call"
    id: str = Field(pattern=r"^\w+$")
    tool: str
    arguments: Arguments = {}


class Read(Node):
    """What the policy's `read_variable` does. It gives `{total_rows, rows}`, and calls no tool."""

    type: Literal["read"] = "read"
    id: str = Field(pattern=r"^\w+$")
    # The path of an earlier output.
    source: str
    # A filter's values may be references.
    query: RowQuery = RowQuery()


class Assertion(Node):
    type: Literal["assert"] = "assert"
    test: Test
    message: str


class Branch(Node):
    type: Literal["branch"] = "branch"
    test: Test
    then: list["PlanStep"] = []
    otherwise: list["PlanStep"] = []


PlanStep = Annotated[Call | Read | Assertion | Branch, Field(discriminator="type")]


class Plan(Node):
    steps: list[PlanStep]


def placed(steps: Sequence[PlanStep], place: str = "steps") -> Iterator[tuple[str, PlanStep]]:
    """Every step of every branch, with a place such as `steps.2.then.1`, counted from 1."""
    for number, step in enumerate(steps, 1):
        yield f"{place}.{number}", step
        if isinstance(step, Branch):
            yield from placed(step.then, f"{place}.{number}.then")
            yield from placed(step.otherwise, f"{place}.{number}.otherwise")


@dataclass
class Outcome:
    """What became of one step that was reached."""

    place: str
    step: PlanStep
    status: Literal["done", "failed", "waiting"] = "done"
    # With the references put in.
    arguments: Arguments = field(default_factory=dict)
    # Of a branch or an assertion, whether its test held.
    output: JsonValue = None
    error: str = ""
    tool: Tool | None = None
    # Of a call or a reading that ran in this trace.
    record: Step | None = None


@dataclass
class Execution:
    """Each output joins `known` under its step's id, so what was learnt outlives a step that fails."""

    known: dict[str, JsonValue]
    call: Answerer
    recorder: Recorder
    pinned: Mapping[str, int] = field(default_factory=dict)
    # The ids of calls that ran before a pause. Their outputs are known, and they are not made again.
    done: Collection[str] = ()
    outcomes: list[Outcome] = field(default_factory=list)

    def run(self, steps: Sequence[PlanStep], place: str = "steps") -> Steps[None]:
        for number, step in enumerate(steps, 1):
            self.outcomes.append(outcome := Outcome(f"{place}.{number}", step))
            try:
                yield from self._take(step, outcome)
            except Problem as problem:
                outcome.status, outcome.error = "failed", str(problem)
                raise
            except Paused:
                outcome.status = "waiting"
                raise
            if isinstance(step, Branch):
                arm = "then" if outcome.output else "otherwise"
                yield from self.run(getattr(step, arm), f"{outcome.place}.{arm}")

    def _take(self, step: PlanStep, outcome: Outcome) -> Steps[None]:
        match step:
            case Branch() | Assertion():
                outcome.output = step.test.holds(self.known)
                if isinstance(step, Assertion) and not outcome.output:
                    raise AssertionBroken(step.message)
            case Read():
                self.known[step.id] = outcome.output = self._read(step, outcome)
            case Call():
                self.known[step.id] = outcome.output = yield from self._call(step, outcome)

    def _read(self, step: Read, outcome: Outcome) -> JsonValue:
        conditions = [each.model_copy(update={"value": resolve(each.value, self.known)}) for each in step.query.filter]
        query = step.query.model_copy(update={"filter": conditions})
        outcome.arguments = {"name": step.source, **query.model_dump(mode="json", exclude_defaults=True)}
        with self.recorder.step(Step.Kind.TOOL, "read_variable", _("Reading a result"), outcome.arguments) as record:
            outcome.record = record
            record.output = output = query.over(look_up(step.source, self.known))
        return output

    def _call(self, step: Call, outcome: Outcome) -> Steps[JsonValue]:
        member = self.call.context.member if isinstance(self.call, Caller) else None
        outcome.tool = tool = find(step.tool, self.pinned.get(step.tool), member)
        for name, given in step.arguments.items():
            # A reference to nothing, such as an optional slot, leaves the argument at the tool's default.
            if (value := resolve(given, self.known)) is not None or path_of(given) is None:
                outcome.arguments[name] = value
        if step.id in self.done:
            return self.known[step.id]
        with self.recorder.step(Step.Kind.TOOL, tool.name, str(tool.label), outcome.arguments) as record:
            outcome.record = record
            yield StepStarted.of(record)
            record.output = output = self.call(tool, outcome.arguments)
        return output


def run(steps: Sequence[PlanStep], known: dict[str, JsonValue], call: Answerer, recorder: Recorder) -> Steps[None]:
    pinned = call.context.settings.tools.pinned if isinstance(call, Caller) else {}
    return Execution(known, call, recorder, pinned).run(steps)


def recorded(trace: Trace) -> Answerer:
    """Answer each call as it was answered in this trace, running no tool. Equal calls are answered in their order."""
    calls = list(trace.steps.filter(kind=Step.Kind.TOOL, status__in=[Status.SUCCESS, Status.UNSUPPORTED]))

    def call(tool: Tool, arguments: Arguments) -> JsonValue:
        same = [step for step in calls if (step.name, step.input) == (tool.name, arguments)]
        if not same:
            raise NotRecorded(_("The trace holds no such call of %(tool)s.") % {"tool": tool.name})
        step = same[0]
        # The last answer stays, for a plan that asks more often than the recorded one did.
        if len(same) > 1:
            calls.remove(step)
        if step.status == Status.UNSUPPORTED:
            raise Problem(step.error)
        output: JsonValue = step.output
        return output

    return call
