"""Runs the story that a turn is for, and offers one that it may be for."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.agents.controller import Agent
from apps.agents.envelope import Reply, Request
from apps.cards.blocks import Buttons, Question, Text
from apps.stories import running
from apps.stories.definition import said
from apps.stories.dispatch import resuming
from apps.stories.dispatch.choosing import about, choice_for, matching_for, stories_for
from apps.stories.dispatch.telling import Telling
from apps.tools.agents import STORY
from apps.traces.models import Step
from apps.traces.recorder import Steps


def understands(request: Request) -> bool:
    if request.action:
        return resuming.waiting_on(request.context.member, request.action.confirm) is not None
    return choice_for(request) is not None


def answer(request: Request) -> Steps[Reply]:
    if request.action:
        return (yield from resuming.resume(request))
    choice = choice_for(request)
    assert choice
    live, filling, context = choice.live, choice.filling, request.context
    telling = Telling(request, live.id, live.name, live.number, live.story, choice.question, filling.values)
    with request.recorder.step(Step.Kind.PLANNER, "dispatch", telling.title, request.raw_input) as step:
        step.output = {"story": live.name, "version": live.number, "how": choice.how, "slots": filling.values}
    if filling.missing:
        return telling.asking(filling)
    caller = running.StoryCaller(context, request.recorder)
    result = yield from running.run(live.story, filling.values, context, caller, request.recorder)
    return (yield from telling.of(result))


def with_offers(request: Request, reply: Reply) -> Reply:
    envelope = reply.envelope
    if request.action or envelope.outputType == "confirmation" or "told" in request.context.loaded:
        return reply
    if not (loaded := stories_for(request)):
        return reply
    near = matching_for(request, loaded).doubtful(by_meaning=not reply.variables)
    if not near:
        return reply
    buttons = [
        Question(label=said(each.live.story.title) or each.live.name, ask=request.raw_input, about=about(each.live))
        for each in near
    ]
    return reply.adding(
        Text(text=_("One of these stories may fit. Choose it to run it."), tone="note"), Buttons(items=buttons)
    )


AGENT = Agent(
    "stories",
    rank=1,
    tag=STORY,
    run=answer,
    takes_actions=True,
    understands=understands,
    is_selective=True,
    remarks=with_offers,
    label=gettext_lazy("Stories"),
    description=gettext_lazy("Runs the stored plan that a question clearly means, with no model call."),
)
