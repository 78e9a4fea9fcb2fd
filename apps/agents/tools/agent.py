"""Runs a tool that a question clearly means and fully specifies. Otherwise it offers the likely ones as forms."""

from contextlib import suppress

from django.http import Http404
from django.utils.translation import gettext as _

from apps.agents.defined.running import consult
from apps.agents.envelope import TEXT_SCHEMA, Action, Reply, Request, ask_back, failure, success
from apps.agents.tools import replies
from apps.agents.tools.recalling import recalled_for
from apps.cards.blocks import Text
from apps.core.errors import Problem
from apps.core.refusals import explain
from apps.tools import confirmations
from apps.tools.calling import NeedsConfirmation
from apps.tools.confirmations import Confirmed
from apps.tools.inputs import arguments_from
from apps.tools.recall.finding import Recalled, recall
from apps.tools.registry import NoSuchTool
from apps.tools.slots import Filled, fill, only_values
from apps.tools.tool import Arguments, BadArguments, Tool, ToolFailed
from apps.traces.recorder import Steps, StepStarted

OFFERS = 3
# What is typed in answer to a form is little more than a value.
LONGEST_COMPLETION = 40


def answer(request: Request) -> Steps[Reply]:
    if request.action:
        try:
            return (yield from act(request, request.action))
        except (Problem, Http404) as refusal:
            return ask_back(explain(refusal)[1], [])
    if completed := completion(request):
        return (yield from run(request, *completed))
    recalled = recalled_for(request, request.raw_input)
    likely = candidates(request, recalled, request.raw_input)
    is_clear = recalled.clear and bool(likely) and likely[0][0].name == recalled.match
    if is_clear and likely[0][1].complete:
        return (yield from run(request, *likely[0]))
    # Not sure enough to run, but a question that holds just what the only likely tool needs is not for the documents.
    is_meant = is_clear or (len(likely) == 1 and likely[0][1].complete and likely[0][1].stated)
    return replies.offer(likely[:1] if is_meant else likely, is_meant)


def candidates(request: Request, recalled: Recalled, question: str) -> list[tuple[Tool, Filled]]:
    found = []
    for name in recalled.likely[:OFFERS]:
        # It may have gone offline this moment.
        with suppress(NoSuchTool):
            tool = request.caller().find_to_offer(name)
            whole = Filled({"question": question})
            found.append((tool, whole if tool.is_agent else fill(tool.parameters, question, request.context.today)))
    return found


def completion(request: Request) -> tuple[Tool, Filled] | None:
    """The asker was shown a form, and typed what it lacked as their next message."""
    if not request.unanswered or len(request.raw_input) > LONGEST_COMPLETION:
        return None
    earlier, context = request.unanswered[0], request.context
    recalled = recall(context.member, earlier, [context.agent], settings=context.settings.tools)
    for tool, before in candidates(request, recalled, earlier)[:1] if recalled.clear else ():
        after = fill(tool.parameters, f"{earlier}, {request.raw_input}", context.today)
        if before.missing and after.complete and only_values(tool.parameters, request.raw_input, context.today):
            return tool, after
    return None


def act(request: Request, action: Action) -> Steps[Reply]:
    member = request.context.member
    if action.cancel:
        confirmations.cancel(member, action.cancel)
        text = _("Cancelled. It has not run.")
        return success("text", {"text": text}, TEXT_SCHEMA, [Text(text=text)])
    if action.confirm:
        confirmed = Confirmed(member, action.confirm, request.recorder)
        yield starting(request, confirmed.tool)
        try:
            return replies.result(request, confirmed.tool, confirmed.standstill.root.arguments, confirmed.run())
        except NeedsConfirmation as pause:
            return replies.confirmation(request.context, pause)
        except ToolFailed as fault:
            return failure(replies.failed(confirmed.tool, fault, was_write=True))
        except Problem as refusal:
            return replies.not_yet(confirmed, refusal)
    tool = request.caller().find(action.tool)
    # Before its form could be shown again.
    request.caller().check_grants(tool)
    try:
        arguments: Arguments = {**action.arguments, **arguments_from(tool.parameters, action.typed)}
    except BadArguments as mistake:
        return replies.try_again(tool, {**action.arguments, **action.typed}, mistake)
    return (yield from run(request, tool, Filled(arguments)))


def run(request: Request, tool: Tool, filled: Filled) -> Steps[Reply]:
    if tool.is_agent:
        return (yield from consult(request, tool, filled.arguments))
    if not tool.writes:
        yield starting(request, tool)
    try:
        output = request.caller().recorded(tool, filled.arguments)
        return replies.result(request, tool, filled.arguments, output, filled.unused)
    except NeedsConfirmation as pause:
        return replies.confirmation(request.context, pause)
    except ToolFailed as fault:
        return failure(replies.failed(tool, fault), replies.form_of(tool, filled.arguments))
    except Problem as refusal:
        return replies.try_again(tool, filled.arguments, refusal)


def starting(request: Request, tool: Tool) -> StepStarted:
    return StepStarted(len(request.recorder.steps) + 1, str(tool.label))
