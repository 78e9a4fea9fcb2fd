"""The state of one turn's policy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.agents.envelope import Reply, Request
from apps.agents.figures.sources import Origin, Sources
from apps.agents.memory.recollecting import earlier_arguments, earlier_variable, recollect
from apps.agents.policy.echoes import Field, invented, without
from apps.agents.policy.facts import facts_of
from apps.agents.policy.speech import Speech
from apps.cards.blocks import Block
from apps.core.errors import Problem
from apps.llm.context.situation import Observation, Offer
from apps.tools.tool import Arguments


@dataclass(frozen=True)
class Brief:
    """What sets one use of the policy apart."""

    prompt: str = "policy"
    instructions: str = ""
    # By name. None offers the abilities that suit the turn, and the tools that are recalled for its question.
    abilities: Sequence[str] | None = None
    tools: Sequence[str] | None = None
    scenario_id: UUID | None = None
    # Tools that have been run already, with their steps' numbers, arguments and outputs.
    learnt: Sequence[tuple[int, str, Arguments, JsonValue]] = ()
    # What went wrong after them. It may hold the words of a tool, so it is shown as a result, and is no instruction.
    setback: str = ""
    # None is the configuration's.
    actions: int | None = None
    # A reply of low confidence is not shown, and the run ends as `unsupported`, so that the question is passed on.
    may_decline: bool = False


@dataclass(frozen=True)
class Choice:
    """Something that the model may call."""

    offer: Offer
    label: str
    run: Callable[[Arguments], JsonValue]
    # What comes back may be quoted. It may not when a model wrote it.
    is_source: bool = True
    # How its output is shown when the model's own words cannot be.
    draw: Callable[[Arguments, JsonValue], list[Block]] | None = None


@dataclass
class Run:
    request: Request
    brief: Brief
    choices: dict[str, Choice] = field(default_factory=dict)
    observations: list[Observation] = field(default_factory=list)
    # Of this turn's outputs, by variable. One that is no source has none.
    origins: dict[str, Origin] = field(default_factory=dict)
    # Shown under the reply: tables of figures, and quoted passages.
    evidence: list[Block] = field(default_factory=list)
    # The outputs as cards, for when there is no reply.
    findings: list[Block] = field(default_factory=list)
    # Results that the data agent's grammar can follow up.
    held: dict[str, JsonValue] = field(default_factory=dict)
    citations: list[JsonValue] = field(default_factory=list)
    # The ids of the calls that passed the guards.
    carried_out: set[str] = field(default_factory=set)
    # Arguments whose figures had no source.
    echoes: set[Field] = field(default_factory=set)
    actions: int = 0
    ending: Reply | None = None

    def __post_init__(self) -> None:
        self.settings = self.request.context.settings
        self.limit = self.settings.policy.actions if self.brief.actions is None else self.brief.actions
        self.recollection = recollect(self.request)
        self.facts = facts_of(self.request)
        self.sources = Sources()
        self.sources.show(Origin(_("Your question")), self.request.raw_input)
        self.sources.add(Origin(_("The account and today's date")), self.facts)
        self.sources.add(Origin(_("The agent's instructions")), self.brief.instructions)
        self.sources.show(Origin(_("What you asked me to remember")), list(self.recollection.preferences))
        earlier = [text for each in self.recollection.exchanges for text in (each.question, each.answer)]
        self.sources.show(Origin(_("Earlier in this conversation")), list(earlier))
        self.sources.add(Origin(_("Earlier in this conversation")), self.recollection.summary)
        self.speech = Speech(self.sources)

    @property
    def is_last_call(self) -> bool:
        return self.actions >= self.limit

    def variable(self, name: str) -> JsonValue:
        for each in self.observations:
            if name and each.variable == name:
                return each.output
        if not (earlier := earlier_variable(self.request, name)):
            raise Problem(_("There is no variable named %(name)s.") % {"name": name[:40]})
        self.origins[name] = earlier[0]
        self.echoes |= invented(earlier_arguments(self.request, name), self.sources)
        self.sources.add(earlier[0], without(self.echoes, earlier[1]))
        return earlier[1]
