"""Runs a definition with any answerer: live, dry or recorded. It stores nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.cards.blocks import Block, Card
from apps.core.errors import Problem
from apps.core.text import localised
from apps.stories import slots
from apps.stories.definition import Story
from apps.stories.replying import Replying
from apps.tools import plans
from apps.tools.agents import AGENTS, STORY
from apps.tools.calling import Caller, NeedsConfirmation
from apps.tools.tool import Arguments, Context, Tool
from apps.traces.recorder import Recorder, Steps, drained


class StoryCaller(Caller):
    """The live answerer. A story may use what any of the assistant's agents may, with the member's own grants."""

    def __call__(self, tool: Tool, arguments: Arguments) -> JsonValue:
        if not self._running:
            self.context = replace(self.context, agent=next((tag for tag in AGENTS if tag in tool.grants.tags), STORY))
        return super().__call__(tool, arguments)


@dataclass
class Result:
    # `missing`: a slot has no value. `failed`: a step, an assertion or the reply did. `waiting`: it came to a write.
    state: Literal["answered", "missing", "failed", "waiting"]
    slots: Arguments
    # The slots, and each output under its step's id.
    known: dict[str, JsonValue] = field(default_factory=dict)
    steps: list[plans.Outcome] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    # The reply's filled templates alone: its sentences and advice, without its cards.
    sentences: list[str] = field(default_factory=list)
    # The calls whose cards it shows.
    shown: list[plans.Outcome] = field(default_factory=list)
    # Where it stopped, and why.
    place: str = ""
    error: str = ""
    cause: Problem | NeedsConfirmation | None = None

    @property
    def text(self) -> str:
        return Card(blocks=self.blocks).text

    @property
    def calls(self) -> list[plans.Outcome]:
        """Those that were answered."""
        return [each for each in self.steps if each.tool and each.status == "done"]


def run(
    story: Story,
    values: Arguments,
    context: Context,
    call: plans.Answerer,
    recorder: Recorder,
    done: Mapping[str, JsonValue] | None = None,
) -> Steps[Result]:
    """`values` are the slots'. `done` has the outputs of calls that ran before a confirmation."""
    known = {**slots.known_from(story.slots, values, context), **(done or {})}
    execution = plans.Execution(known, call, recorder, context.settings.tools.pinned, done or ())
    result = Result("answered", values, known, execution.outcomes)
    replying = Replying(known, execution.outcomes, context, call, recorder)
    try:
        yield from execution.run(story.steps)
    except NeedsConfirmation as pause:
        return replace(result, state="waiting", place=result.steps[-1].place, cause=pause)
    except Problem as problem:
        last = result.steps[-1]
        if isinstance(problem, plans.AssertionBroken):
            last.error = replying.leniently(localised(last.error))
        return replace(result, state="failed", place=last.place, error=last.error, cause=problem)
    try:
        blocks = yield from replying.blocks(story.reply)
        if not blocks:
            raise Problem(_("The story has no reply for this case."))
    except Problem as problem:
        return replace(result, state="failed", place=replying.place, error=str(problem), cause=problem)
    return replace(result, blocks=blocks, sentences=replying.sentences, shown=replying.shown)


def rehearse(
    story: Story, question: str, context: Context, call: plans.Answerer, recorder: Recorder | None = None
) -> Result:
    """Fill the slots from a question and run, whether or not dispatch would choose this story for it."""
    filled = slots.fill(story.slots, question, context, story.triggers)
    if filled.missing:
        names = _(", ").join(slot.title for slot in filled.missing)
        error = _("The question does not give: %(names)s.") % {"names": names}
        return Result("missing", filled.values, place="slots", error=error)
    return drained(run(story, filled.values, context, call, recorder or Recorder()))
