"""The copy that a follow-up leans on, as the traces recorded it."""

from dataclasses import dataclass

from apps.advisor.copy.placements import Kind
from apps.advisor.copy.tools import CHECK_TOOL, COMPOSE_TOOL, Batch, Brief
from apps.agents.envelope import Request
from apps.agents.models import Turn
from apps.cards.blocks import Lines
from apps.core.memo import once
from apps.traces.models import Status, Step

# How many checks and refusals may lie between a batch and its follow-up.
REACH = 5


@dataclass(frozen=True)
class Earlier:
    brief: Brief
    batch: Batch
    # As they were shown, since a model's lines are not in the tool's output.
    shown: list[str]
    is_last_turn: bool
    # The length of the longest line shown, of the titles and of the selling points.
    longest: dict[Kind, int]


def earlier_copy(request: Request) -> Earlier | None:
    """None once the conversation has moved on to something else."""
    turn = request.turn
    return (
        None if turn.conversation._state.adding else once(request.context.loaded, f"copy:{turn.id}", lambda: read(turn))
    )


def read(turn: Turn) -> Earlier | None:
    done = turn.followed().filter(state=Turn.State.DONE)
    recent = list(done.values_list("id", "trace", "trace__status", "account")[:REACH])
    steps = Step.objects.filter(
        trace__in=[each[1] for each in recent], name__in=[COMPOSE_TOOL, CHECK_TOOL], status=Status.SUCCESS
    )
    found = {(each.trace_id, each.name): each for each in steps.filter(kind=Step.Kind.TOOL)}
    for place, (turn_id, trace, status, account) in enumerate(recent):
        if account != turn.account_id:
            return None
        if step := found.get((trace, COMPOSE_TOOL)):
            card = done.get(id=turn_id).answer
            blocks = [each for each in card.blocks if isinstance(each, Lines)] if card else []
            shown = [line.text for block in blocks for line in block.items]
            if shown:
                brief, batch = Brief.model_validate(step.input["brief"]), Batch.model_validate(step.output)
                sizes = [max(len(line.text) for line in block.items) for block in blocks]
                return Earlier(brief, batch, shown, not place, {"title": sizes[0], "point": sizes[-1]})
        if status == Status.SUCCESS and (trace, CHECK_TOOL) not in found:
            return None
    return None
