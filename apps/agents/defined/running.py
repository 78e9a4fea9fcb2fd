"""Putting a question to an operator's agent: from the chat, where its words stream, or as another's tool."""

from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.ads.tools import account_in
from apps.agents.envelope import TEXT_SCHEMA, Reply, Request, ask_back, failure, success
from apps.agents.models import Conversation, Turn
from apps.agents.policy import loop as policy
from apps.agents.policy.run import Brief
from apps.agents.tools import replies
from apps.cards.blocks import Link, Links, Text
from apps.cards.default import default_blocks
from apps.core.errors import Problem, TooLarge
from apps.knowledge.models import Scenario
from apps.llm.client import endpoint_for
from apps.llm.messages import ModelFailed, ModelUnavailable
from apps.releases.models import Version
from apps.tools.agents import CONTROLLER
from apps.tools.calling import Caller, NeedsConfirmation, Standstill, check_arguments
from apps.tools.definition import Definition
from apps.tools.guards import guarded
from apps.tools.models import Confirmation, Registration
from apps.tools.tool import Arguments, Context, Tool, ToolFailed
from apps.traces.models import Step
from apps.traces.recorder import Steps, StepStarted, drained

MAX_DEPTH, MAX_A_TURN = 2, 6


class NoModel(ModelUnavailable):
    pass


def consult(request: Request, tool: Tool, arguments: Arguments, caller: Caller | None = None) -> Steps[Reply]:
    caller = caller or request.caller()
    assert tool.version, "An agent is saved before it is asked."
    registration = Registration.objects.get(name=tool.name)
    definition = Definition.model_validate(
        Version.objects.get(release=registration.release_id, number=tool.version).content
    )
    try:
        with request.recorder.step(Step.Kind.TOOL, tool.name, str(tool.label), arguments) as step:
            yield StepStarted.of(step)
            if not definition.agent:
                step.output = caller(tool, arguments)
                reply = quoted(tool, step.output)
            else:
                # A `Caller` gives only a finished output, so its checks are made here, around words that stream.
                caller.check_grants(tool)
                check_arguments(tool, arguments)
                request.recorder.versions[f"tool:{tool.name}"] = tool.version
                asked = replace(request, raw_input=str(arguments["question"]), action=None)
                with guarded(registration, tool.version, definition.limits.calls_a_minute):
                    reply = yield from on_policy(asked, tool.name, definition)
                step.output = output_of(reply)
            step.status = reply.envelope.status
    except NeedsConfirmation as pause:
        return replies.confirmation(request.context, pause)
    except NoModel:
        text = _("“%(agent)s” needs a language model, and none is set up.") % {"agent": tool.label}
        return ask_back(text, [], Links(items=[Link(label=_("Set up a model"), url=reverse("llm:list"))]))
    except (ToolFailed, ModelFailed) as fault:
        return failure(_("“%(tool)s” failed. %(reason)s") % {"tool": tool.label, "reason": fault})
    except Problem as refusal:
        return ask_back(str(refusal), [])
    return reply


def quoted(tool: Tool, output: JsonValue) -> Reply:
    """A remote agent's words are data: they are shown as plain text, under its name."""
    assert isinstance(output, dict)
    if output["status"] != "success":
        return ask_back(_("“%(agent)s” cannot answer that.") % {"agent": tool.label}, [], claimed=False)
    blocks = [Text(text=str(tool.label), tone="heading"), *default_blocks(output["text"], {})]
    return success("text", {"text": output["text"]}, TEXT_SCHEMA, blocks)


def on_policy(request: Request, name: str, definition: Definition) -> Steps[Reply]:
    agent, context = definition.agent, request.context
    assert agent
    if not endpoint_for(context.settings.models, "policy"):
        raise NoModel(_("“%(agent)s” needs a language model, and none is set up.") % {"agent": name})
    # The gate refuses a circle, but pinned versions could still make one.
    consulted = context.loaded.setdefault("consulted", [])
    if name in context.within or len(context.within) >= MAX_DEPTH or len(consulted) >= MAX_A_TURN:
        message = _("A turn can ask %(count)d defined agents, nested %(depth)d deep, and none within itself.")
        raise TooLarge(message % {"count": MAX_A_TURN, "depth": MAX_DEPTH})
    consulted.append(name)
    if agent.scenario_id and not Scenario.objects.filter(id=agent.scenario_id).exists():
        raise ToolFailed(_("Its knowledge scenario has been deleted. An operator can choose another."))
    optional = {"knowledge_agent": agent.scenario_id, "data_agent": agent.reads_reports}
    abilities = ["reply", "ask_user", "read_variable", "deep_think", *filter(optional.get, optional)]
    brief = Brief(
        instructions=agent.instructions, abilities=abilities, tools=definition.calls, scenario_id=agent.scenario_id
    )
    inner = replace(context, agent=CONTROLLER, within=(*context.within, name), host=None)
    reply = yield from policy.answer(replace(request, context=inner), brief)
    reply.envelope.additionalOutput.route = "policy"
    return reply


def output_of(reply: Reply) -> JsonValue:
    return {"status": reply.envelope.status, "text": reply.envelope.additionalOutput.text}


def as_tool(name: str, definition: Definition, question: str, context: Context) -> JsonValue:
    """It sees the question alone, and nothing of its caller's conversation."""
    assert context.host, "Tools are run by a Caller."
    request = Request(lone_turn(context, question), question, context, context.host.recorder, {})
    reply = drained(on_policy(request, name, definition))
    if reply.envelope.status == "failed":
        raise ToolFailed(reply.envelope.additionalOutput.text)
    if reply.envelope.outputType == "confirmation":
        # The write goes up to whoever faces the asker, and is put to them there.
        asked = Confirmation.objects.get(id=reply.envelope.output["id"])
        asked.delete()
        raise NeedsConfirmation(Standstill.model_validate(asked.standstill))
    return output_of(reply)


def lone_turn(context: Context, question: str) -> Turn:
    """Of no conversation, and never saved."""
    member, account = context.member, account_in(context)
    conversation = Conversation(organisation=member.organisation, member=member, account=account)
    return Turn(
        organisation=member.organisation,
        conversation=conversation,
        account=account,
        input=question,
        today=context.today,
    )
