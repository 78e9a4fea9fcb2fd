"""The confirmed runs of the policy, as their traces recorded them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from pydantic import JsonValue

from apps.ads.models import AdAccount
from apps.ads.tools import QUERY_TOOL, context_for
from apps.agents.following.wording import leans
from apps.agents.models import Picture, Turn
from apps.agents.policy.choices import ABILITIES
from apps.stories.evolution.models import ConfirmedRun
from apps.stories.evolution.values import is_code, leaves, position
from apps.tools.tool import Arguments, Context
from apps.traces.models import Origin, Rating, Route, Status, Step, Trace

WINDOW = timedelta(days=7)
MOST_CASES = 2000
READ, DATA = "read_variable", "data_agent"


@dataclass(frozen=True)
class Called:
    """A call that a story could make too, or a reading of an earlier call's output."""

    number: int
    tool: str
    arguments: Arguments
    output: JsonValue
    # The numbers of the steps that it stands for: its own, and the data agent's around it.
    numbers: tuple[int, ...]
    # A write, at which the turn ended.
    waits: bool = False


@dataclass(frozen=True, eq=False)
class Case:
    trace: Trace
    question: str
    calls: list[Called]
    context: Context
    by_staff: bool = False

    @classmethod
    def of(cls, trace: Trace, steps: Sequence[Step] | None = None, by_staff: bool = False) -> "Case":
        steps = list(trace.steps.exclude(kind=Step.Kind.MODEL)) if steps is None else steps
        asked = [each.input.get("rewriteInput") for each in steps if each.kind == Step.Kind.AGENT and each.input]
        account_id = trace.context.get("account_id")
        account = AdAccount.objects.filter(id=account_id).first() if account_id else None
        today = date.fromisoformat(trace.context.get("today") or trace.created_at.date().isoformat())
        question = next(filter(None, reversed(asked)), trace.input)
        return cls(trace, question, list(calls_in(steps)), context_for(trace.member, account, today), by_staff)

    @property
    def language(self) -> str:
        return str(self.trace.context.get("language") or "en")

    @property
    def write(self) -> Called | None:
        return next((each for each in self.calls if each.waits), None)


def calls_in(steps: Sequence[Step]) -> Iterator[Called]:
    """Those that an agent made, and the data agent's queries. What a tool calls is that tool's own affair."""
    numbered = {each.number: each for each in steps}
    for step in steps:
        parent = numbered.get(step.parent or 0)
        is_made = step.kind == Step.Kind.TOOL and step.status in (Status.SUCCESS, Status.WAITING)
        if not (is_made and isinstance(step.input, dict)) or (step.name in ABILITIES and step.name != READ):
            continue
        if not parent or parent.kind == Step.Kind.AGENT or parent.name == DATA:
            numbers = (step.number, parent.number) if parent and parent.name == DATA else (step.number,)
            arguments = comparable(step.name, step.input)
            yield Called(step.number, step.name, arguments, step.output, numbers, step.status == Status.WAITING)


def comparable(tool: str, arguments: dict[str, Any]) -> Arguments:
    """A query means the same whether its days were named as a week or one by one."""
    if tool != QUERY_TOOL or not isinstance(query := arguments.get("query"), dict):
        return arguments
    periods = {
        key: {end: period.get(end) for end in ("start", "end")}
        for key in ("period", "against")
        if isinstance(period := query.get(key), dict)
    }
    return {**arguments, "query": query | periods}


def confirmed_traces() -> QuerySet[Trace]:
    runs = Trace.objects.filter(origin=Origin.TURN, route=Route.POLICY, status=Status.SUCCESS)
    return runs.filter(Q(rating=Rating.UP) | Q(id__in=ConfirmedRun.objects.values("trace")))


def recent_traces() -> QuerySet[Trace]:
    return confirmed_traces().filter(created_at__gte=timezone.now() - WINDOW)


def recent_cases() -> list[Case]:
    """The oldest first. A story cannot see a screenshot, so a question that came with one is no case."""
    pictured = Picture.objects.filter(turn__trace__isnull=False).values("turn__trace")
    found = recent_traces().exclude(id__in=pictured).select_related("member").order_by("-created_at")
    traces = list(found[:MOST_CASES])[::-1]
    steps: dict[UUID, list[Step]] = defaultdict(list)
    for step in Step.objects.filter(trace__in=traces).exclude(kind=Step.Kind.MODEL):
        steps[step.trace_id].append(step)
    vouched = set(ConfirmedRun.objects.filter(trace__in=traces).values_list("trace", flat=True))
    cases = [Case.of(each, steps[each.id], each.id in vouched or each.member.is_operator) for each in traces]
    return [each for each in cases if stands_alone(each)]


def stands_alone(case: Case) -> bool:
    """It is the whole of its turn, and took nothing from the conversation before it."""
    if case.question != case.trace.input:
        return False
    turns = Turn.objects.filter(conversation=case.trace.context.get("conversation_id"), trace__isnull=False)
    earlier = list(turns.filter(trace__created_at__lt=case.trace.created_at).values_list("input", "trace__answer"))
    if not earlier:
        return True
    said, given = "\n".join(text for turn in earlier for text in turn), case.question
    for call in case.calls:
        if call.tool == READ and not str(call.arguments.get("name")).startswith(f"v{len(earlier) + 1}_"):
            return False
        for _path, value in leaves(call.arguments):
            text = str(value)
            if (is_code(text) or not text.isascii()) and position(text, said) and not position(text, given):
                return False
        given += f"\n{call.output}"
    return bool(case.calls) and not leans(case.question)
