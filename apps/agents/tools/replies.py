"""What the asker is told about a tool: its form, its question before a write, and its result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.agents.envelope import Reply, Request, ask_back, success
from apps.cards.blocks import Block, Confirm, Form, Text
from apps.cards.default import default_blocks
from apps.core.errors import Problem
from apps.scenes.showing import scene_blocks
from apps.tools.calling import NeedsConfirmation, Standstill
from apps.tools.confirmations import Confirmed, ask_for
from apps.tools.direct import Asked
from apps.tools.inputs import as_text, inputs_of, properties_of, title_of
from apps.tools.models import Confirmation
from apps.tools.registry import find
from apps.tools.slots import Filled
from apps.tools.tool import Arguments, Context, Tool, ToolFailed, Unreadable

CONFIRMATION_SCHEMA = Asked.model_json_schema()


def form_of(tool: Tool, values: Mapping[str, JsonValue], opened: bool = False) -> Form:
    return Form(
        tool=tool.name,
        title=str(tool.label),
        description=tool.description[:300],
        writes=tool.writes,
        inputs=inputs_of(tool.parameters, values),
        open=opened,
    )


def offer(likely: list[tuple[Tool, Filled]], is_meant: bool) -> Reply:
    forms = [form_of(tool, filled.arguments, opened=not place) for place, (tool, filled) in enumerate(likely)]
    if not forms:
        return ask_back(_("No tool fits that."), [], claimed=False)
    if not is_meant:
        return with_forms(_("I am not sure what you need. One of these tools may do it."), forms, claimed=False)
    missing = [each.label for each in forms[0].inputs if each.name in likely[0][1].missing]
    facts = {"tool": forms[0].title, "missing": _(", ").join(missing)}
    text = (
        _("“%(tool)s” can do that. It needs: %(missing)s.")
        if missing
        else _("“%(tool)s” can do that. Check these first.")
    )
    return with_forms(text % facts, forms, claimed=True)


def try_again(tool: Tool, values: Mapping[str, JsonValue], refusal: Problem) -> Reply:
    return with_forms(str(refusal), [form_of(tool, values, opened=True)], claimed=True)


def with_forms(text: str, forms: list[Form], claimed: bool) -> Reply:
    reply = ask_back(text, [], *forms, claimed=claimed)
    reply.envelope.output = {"options": [form.title for form in forms], "tools": [form.tool for form in forms]}
    return replace(reply, offers=forms)


def labelled(tool: Tool, arguments: Arguments) -> list[tuple[str, str]]:
    described = properties_of(tool.parameters)
    names = [*(name for name in described if name in arguments), *(name for name in arguments if name not in described)]
    return [(title_of(described.get(name, {}), name), as_text(arguments[name])) for name in names]


def result_blocks(tool: Tool, arguments: Arguments, output: JsonValue, card: list[Block]) -> list[Block]:
    """`card` is what the tool's scene made of the output. With none, the default is drawn."""
    given = _(", ").join(f"{label} {value[:80]}" for label, value in labelled(tool, arguments))
    blocks: list[Block] = [Text(text=f"{tool.label} · {given}" if given else str(tool.label), tone="heading")]
    if tool.writes:
        blocks.append(Text(text=_("Done.")))
    nothing: list[Block] = [] if tool.writes else [Text(text=_("It returned nothing."))]
    return blocks + (card or default_blocks(output, tool.output) or nothing)


def result(request: Request, tool: Tool, arguments: Arguments, output: JsonValue, unused: Sequence[str] = ()) -> Reply:
    blocks = result_blocks(tool, arguments, output, scene_blocks(tool, output, request.context, request.recorder))
    if unused:
        words = _(", ").join(unused)
        blocks.append(
            Text(text=_("The tool was not told “%(words)s”: it has no such input.") % {"words": words}, tone="note")
        )
    if tool.parameters.get("properties") and not tool.writes:
        blocks.append(form_of(tool, arguments))
    return success("result", output, tool.output, blocks)


def confirmation(context: Context, pause: NeedsConfirmation, with_form: bool = True) -> Reply:
    asked = ask_for(context.member, pause)
    tool = tool_asked_about(pause.standstill)
    text = _("“%(tool)s” makes a change, so it has not run yet. Check it, and confirm.") % {"tool": tool.label}
    blocks: list[Block] = [Text(text=text), confirm_block(tool, asked, context)]
    if with_form and pause.standstill.root == pause.standstill.write and tool.parameters.get("properties"):
        blocks.append(form_of(tool, asked.arguments).model_copy(update={"description": _("Use other values")}))
    output = Asked(id=asked.id, tool=asked.tool, arguments=asked.arguments).model_dump(mode="json")
    return success("confirmation", output, CONFIRMATION_SCHEMA, blocks)


def tool_asked_about(standstill: Standstill) -> Tool:
    """At the version that will run."""
    return find(standstill.write.tool, pinned=standstill.write.version)


def confirm_block(tool: Tool, asked: Confirmation, context: Context) -> Confirm:
    account = [(_("Ad account"), context.account_name)] if context.account_name else []
    return Confirm(id=asked.id, title=str(tool.label), items=[*labelled(tool, asked.arguments), *account])


def not_yet(confirmed: Confirmed, refusal: Problem) -> Reply:
    """A write that a guard turned away can be confirmed again."""
    asked, context = confirmed.confirmation, confirmed.caller.context
    again = asked.present_state == Confirmation.State.PENDING
    blocks = [confirm_block(tool_asked_about(confirmed.standstill), asked, context)] if again else []
    return ask_back(str(refusal), [], *blocks)


def failed(tool: Tool, fault: ToolFailed, was_write: bool = False) -> str:
    text = _("“%(tool)s” failed. %(reason)s") % {"tool": tool.shown_label, "reason": fault}
    if was_write and (fault.transient or isinstance(fault, Unreadable) or tool.is_code):
        return f"{text}\n" + _("The change may have been made all the same. Check before you ask for it again.")
    return text
