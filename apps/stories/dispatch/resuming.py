"""A story goes on after its write is confirmed, on the version that it began with, and repeats no call."""

from dataclasses import replace
from uuid import UUID

from django.http import Http404

from apps.accounts.models import Member
from apps.agents import turns
from apps.agents.envelope import Action, Reply, Request, ask_back, failure
from apps.agents.models import Turn
from apps.agents.tools import replies
from apps.agents.tools.agent import starting
from apps.agents.workflow import open_turn
from apps.core.errors import Conflict, Problem
from apps.core.refusals import explain
from apps.stories import running
from apps.stories.definition import Story
from apps.stories.dispatch.telling import Telling, ours
from apps.stories.models import Outcome, StoryRun
from apps.tools import direct
from apps.tools.calling import NeedsConfirmation
from apps.tools.confirmations import Confirmed
from apps.tools.tool import ToolFailed
from apps.traces.models import Status, Step
from apps.traces.recorder import Recorder, Steps


def waiting_on(member: Member, confirmation_id: UUID | None) -> StoryRun | None:
    runs = StoryRun.objects.select_related("story__release")
    return runs.filter(confirmation=confirmation_id, confirmation__member=member).first() if confirmation_id else None


def resume(request: Request) -> Steps[Reply]:
    member = request.context.member
    assert request.action
    try:
        request.context.require_writable()
        assert request.action.confirm
        confirmed = Confirmed(member, request.action.confirm, request.recorder)
    except (Problem, Http404) as refusal:
        return ours(ask_back(explain(refusal)[1], []))
    before = waiting_on(member, request.action.confirm)
    assert before
    story = Story.model_validate(before.story.release.versions.get(number=before.version).content)
    # The account and the day are those that the story began with.
    began = confirmed.caller.context
    context = replace(began, settings=request.context.settings, loaded=dict(began.loaded))
    request = replace(request, context=context)
    telling = Telling(request, before.story_id, before.story.name, before.version, story, before.question, before.slots)
    done = dict(before.outputs or {})
    yield starting(request, confirmed.tool)
    try:
        done[before.waits_at] = confirmed.run()
    except NeedsConfirmation as pause:
        return telling.confirming(pause, before.waits_at, done)
    except ToolFailed as fault:
        # The change may have been made all the same, so no model is left to try it again.
        telling.keep(Outcome.FAILED, error=str(fault))
        return ours(failure(replies.failed(confirmed.tool, fault, was_write=True)))
    except Problem as refusal:
        return ours(replies.not_yet(confirmed, refusal))
    caller = running.StoryCaller(context, request.recorder)
    result = yield from running.run(story, before.slots, context, caller, request.recorder, done)
    return (yield from telling.of(result))


def confirm_directly(member: Member, confirmation_id: UUID) -> direct.Outcome | None:
    """A write that is confirmed outside the chat goes on in the conversation that asked about it."""
    if not (before := waiting_on(member, confirmation_id)):
        return None
    confirmed = Confirmed(member, confirmation_id, Recorder())
    conversation_id = Turn.objects.filter(trace=before.trace_id).values_list("conversation_id", flat=True).first()
    stand, action = confirmed.standstill, Action(confirm=confirmation_id)
    turn = open_turn(member, before.question[:1000], conversation_id, stand.account_id, stand.today, action=action)
    envelope = turns.answer(turn)
    said = envelope.additionalOutput
    steps = Step.objects.filter(trace=turn.trace_id, kind=Step.Kind.TOOL, name=confirmed.tool.name)
    if not (write := steps.first()):
        raise Conflict(said.text)
    is_waiting = envelope.outputType == "confirmation"
    return direct.Outcome(
        status="waiting" if is_waiting else "success" if write.status == Status.SUCCESS else "failed",
        output=write.output,
        error=write.error or None,
        confirmation=direct.Asked.model_validate(envelope.output) if is_waiting else None,
        version=confirmed.tool.version,
        duration_ms=write.duration_ms,
        trace_id=turn.trace_id,
        text=said.text,
    )
