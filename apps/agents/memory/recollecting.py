"""What is recalled for a turn: its member's memories, and from traces what its conversation has said and found."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from pydantic import JsonValue

from apps.ads.tools import QUERY_TOOL
from apps.agents.envelope import Request
from apps.agents.figures.sources import Origin
from apps.agents.guards import is_allowed
from apps.agents.memory.relevance import relevant
from apps.agents.models import Turn
from apps.configuration.terms import holds_any
from apps.core.text import storable
from apps.knowledge.tools import SEARCH_TOOL
from apps.llm.context.history import summary_of
from apps.llm.context.previews import schema_of
from apps.llm.context.results import READER
from apps.llm.context.situation import Exchange, PastStep, Recollection
from apps.tools.actions import RESERVED
from apps.tools.rows.finding import has_rows, rows_in
from apps.traces.models import Status, Step

REMEMBERED = 40  # turns
# At least so many turns are told in full. Older ones are summarised so many at a time, so that in between a prompt
# begins as the last did.
RECENT = 4
LISTED, SHAPED, COLUMNS = 8, 2, 12
LONGEST = 4000  # characters of an answer
# Of the policy's own tools, the others give what a model wrote, which must never pass for a result.
UNREADABLE = RESERVED - {"data_agent", "knowledge_agent", "advisor_agent", "load_tenant_config", READER} | {SEARCH_TOOL}


@dataclass(frozen=True)
class Past:
    number: int
    question: str
    answer: str
    trace_id: UUID
    account_id: UUID | None


def recollect(request: Request) -> Recollection:
    turns, count = past_turns(request)
    settings = request.context.settings
    guards = settings.guards
    handed = [Exchange(storable(question), storable(answer[:LONGEST])) for question, answer in request.turn.history]
    exchanges = [each for each in handed if is_allowed(each.question, guards)]
    exchanges += [Exchange(each.question, each.answer[:LONGEST]) for each in turns]
    exchanges = [each for each in exchanges if each.question and each.answer]
    old = max(len(exchanges) // RECENT - 1, 0) * RECENT
    memories = relevant(request.context.member, request.raw_input)
    errands = steps_of(request, turns[-RECENT:]).filter(kind=Step.Kind.MODEL, name="small", status=Status.SUCCESS)
    return Recollection(
        exchanges=exchanges[old:],
        summary=summary_of(settings, exchanges[:old][-REMEMBERED:], request.recorder, errands),
        preferences=[each.text for each in memories if not holds_any([each.text], guards.blocked_terms)],
        steps=past_steps(request, turns),
        turn_number=count + 1,
    )


def variable_name(turn_number: int, step_number: int) -> str:
    return f"v{turn_number}_{step_number}"


def earlier_variable(request: Request, name: str) -> tuple[Origin, JsonValue] | None:
    """The output of an earlier turn's step."""
    if not (step := earlier_step(request, name)):
        return None
    return Origin(step.label or step.name, step.number, str(step.trace_id)), output_of(step)


def earlier_arguments(request: Request, name: str) -> JsonValue:
    """Those that a model may have written. A typed query's are never repeated in its rows."""
    step = earlier_step(request, name)
    return step.input if step and step.name != QUERY_TOOL else None


def earlier_step(request: Request, name: str) -> Step | None:
    turns = [each for each in past_turns(request)[0] if name.startswith(f"v{each.number}_")]
    return readable(request, turns).get(name)


def past_turns(request: Request) -> tuple[list[Past], int]:
    """Those that may be recalled, the oldest first; and how many there are in all."""
    turn = request.turn
    if turn.conversation._state.adding:
        return [], 0
    earlier = Turn.objects.filter(conversation=turn.conversation, created_at__lt=turn.created_at)
    count = earlier.count()
    # From a multiple of RECENT, so that the same turns are summarised together each time.
    start = max(count - REMEMBERED, 0) // RECENT * RECENT
    rows = earlier.order_by("created_at", "id").values_list("input", "trace__answer", "trace_id", "account_id")
    turns = [Past(number, *row) for number, row in enumerate(rows[start:], start + 1)]
    guards, accounts = request.context.settings.guards, (None, turn.account_id)
    return [
        each for each in turns if each.trace_id and each.account_id in accounts and is_allowed(each.question, guards)
    ], count


def steps_of(request: Request, turns: Sequence[Past]) -> QuerySet[Step]:
    traces = [each.trace_id for each in turns if each.account_id == request.turn.account_id]
    return Step.objects.filter(trace__in=traces, trace__member=request.context.member)


def readable(request: Request, turns: Sequence[Past]) -> dict[str, Step]:
    """By variable, the oldest first. What a tool called on its way is no result of the turn."""
    numbers = {each.trace_id: each.number for each in turns}
    steps = steps_of(request, turns).only("trace_id", "number", "parent", "kind", "name", "label", "status")
    found, inside = {}, set()
    for step in sorted(steps, key=lambda step: (numbers[step.trace_id], step.number)):
        is_inner, is_tool = (step.trace_id, step.parent) in inside, step.kind == Step.Kind.TOOL
        if is_inner or is_tool:
            inside.add((step.trace_id, step.number))
        if is_tool and not is_inner and step.status == Status.SUCCESS and step.name not in UNREADABLE:
            found[variable_name(numbers[step.trace_id], step.number)] = step
    return found


def past_steps(request: Request, turns: Sequence[Past]) -> list[PastStep]:
    steps = [(name, step) for name, step in readable(request, turns).items() if step.name != READER][-LISTED:]
    inputs = dict(Step.objects.filter(id__in=[step.id for _name, step in steps]).values_list("id", "input"))
    questions = {each.trace_id: each.question for each in turns}
    return [
        PastStep(
            step.name,
            # A typed query is many times as long as the question that it came from.
            questions[step.trace_id] if step.name == QUERY_TOOL else inputs.get(step.id),
            name,
            shape_of(output_of(step)) if place >= len(steps) - SHAPED else "",
        )
        for place, (name, step) in enumerate(steps)
    ]


def output_of(step: Step) -> JsonValue:
    output: JsonValue = step.output
    if step.name == QUERY_TOOL and isinstance(output, dict):
        return {key: output.get(key) for key in ("period", "currency", "rows")}
    return output


def shape_of(output: JsonValue) -> str:
    return schema_of(list(rows_in(output)), COLUMNS) if has_rows(output) else ""
