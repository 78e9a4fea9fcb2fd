"""What a model is offered. It can run nothing else, whatever it or a document says."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django_stubs_ext import StrOrPromise
from pydantic import JsonValue

from apps.agents.policy.run import Choice, Run
from apps.agents.tools import replies
from apps.cards.blocks import Block
from apps.core.errors import Forbidden
from apps.llm.context.situation import Offer
from apps.scenes.showing import scene_blocks
from apps.tools.recall.finding import Recalled
from apps.tools.recall.ranking import Standing
from apps.tools.registry import NoSuchTool, named
from apps.tools.tool import Arguments, Function, Tool, Typed, typed

EXAMPLES = 2


@dataclass(frozen=True)
class Ability:
    """One of the policy's own tools: a typed function whose first parameter takes the run."""

    function: Callable[..., Any]
    label: StrOrPromise
    suits: Callable[[Run], object]
    is_source: bool

    @cached_property
    def typed(self) -> Typed:
        return typed(self.function, self.function.__name__)


ABILITIES: dict[str, Ability] = {}


def ability(
    label: StrOrPromise, suits: Callable[[Run], object] = lambda _run: True, is_source: bool = True
) -> Callable[[Function], Function]:
    """It is offered under the function's name whenever it `suits`. Reserve that name in `tools.actions.RESERVED`."""

    def register(function: Function) -> Function:
        ABILITIES[function.__name__] = Ability(function, label, suits, is_source)
        return function

    return register


def offer_abilities(run: Run) -> None:
    """At each step, since what has happened may make another useful."""
    for name, each in ABILITIES.items():
        is_wanted = run.brief.abilities is None or name in run.brief.abilities
        if is_wanted and name not in run.choices and each.suits(run):
            offer = Offer(name, each.typed.description, each.typed.parameters, own=True)
            run.choices[name] = Choice(offer, str(each.label), partial(each.typed.call, first=run), each.is_source)


def offer_recalled(run: Run, recalled: Recalled) -> list[str]:
    standings = {each.tool.name: each for each in recalled.ranking.standings}
    names = [each.name for each in recalled.tools if each.score > 0]
    return offer_tools(run, names, standings, run.settings.tools.offered)


def offer_tools(run: Run, names: Sequence[str], standings: dict[str, Standing], most: int) -> list[str]:
    caller = run.request.caller()
    offered: list[str] = []
    read = named(names[:most])
    for name in names:
        with suppress(NoSuchTool, Forbidden):
            if len(offered) < most and name not in ABILITIES:
                caller.check_grants(tool := caller.find_to_offer(name, read))
                offer = offer_of(tool, standings.get(name), run.request.raw_input)
                run.choices.setdefault(
                    name, Choice(offer, str(tool.label), partial(caller, tool), draw=partial(drawn, run, tool))
                )
                offered.append(name)
    return offered


def offer_of(tool: Tool, standing: Standing | None, question: str) -> Offer:
    positive, negative = standing.examples(question, EXAMPLES) if standing else ([], [])
    return Offer(tool.name, tool.description or str(tool.label), tool.parameters, tool.writes, positive, negative)


def drawn(run: Run, tool: Tool, arguments: Arguments, output: JsonValue) -> list[Block]:
    """A scene's card is shown under the model's reply too. The default one only stands in for a reply."""
    card = scene_blocks(tool, output, run.request.context, run.request.recorder)
    blocks = replies.result_blocks(tool, arguments, output, card)
    run.evidence += blocks if card else []
    return blocks
