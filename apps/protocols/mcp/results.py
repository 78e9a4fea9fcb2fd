"""What a call gives back."""

import json

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from mcp import types
from pydantic import JsonValue

from apps.agents.envelope import Envelope
from apps.cards.blocks import Confirm
from apps.protocols.asking import outcome
from apps.protocols.mcp.visit import Visit
from apps.protocols.prose import as_text, pairs

TRACE = "adsteward/trace_id"
FIELD = "confirm"


def said(
    text: str, structured: JsonValue = None, trace_id: object = None, failed: bool = False
) -> types.CallToolResult:
    return types.CallToolResult(
        content=[types.TextContent(text=text)],
        structured_content=structured if isinstance(structured, dict) else None,
        is_error=failed,
        _meta={TRACE: str(trace_id)} if trace_id else None,
    )


def returned(output: JsonValue, trace_id: object) -> types.CallToolResult:
    return said(output if isinstance(output, str) else json.dumps(output, ensure_ascii=False), output, trace_id)


def answered(envelope: Envelope, is_question: bool, note: str = "") -> types.CallToolResult:
    """Of a turn. A tool that was called by name and did not run is an error, which its output's schema lets pass."""
    more = envelope.additionalOutput
    if not is_question and envelope.outputType == "result":
        return returned(envelope.output, more.trace_id)
    # Many clients show their model only the text, and others only the structure.
    follow_up = f"conversation_id: {more.conversation_id}" if is_question else ""
    text = "\n\n".join(filter(None, [as_text(more.card, confirming=False), note]))
    failed = envelope.status == "failed" or not is_question
    return said(f"{text}\n\n{follow_up}".strip(), {"text": text, **outcome(envelope)}, more.trace_id, failed)


def where_to_confirm(visit: Visit, envelope: Envelope) -> str:
    url = visit.site + reverse("chat:conversation", args=[envelope.additionalOutput.conversation_id])
    with translation.override(envelope.additionalOutput.card.language):
        return _("Only the user can confirm it, at %(url)s . Calling again does not run it.") % {"url": url}


def elicited(envelope: Envelope, write: Confirm, state: str) -> types.InputRequiredResult:
    """The client shows this to its user, and not to its model."""
    with translation.override(envelope.additionalOutput.card.language):
        text = _("“%(tool)s” makes a change, so it has not run yet. Check it, and confirm.") % {"tool": write.title}
        box = {"type": "boolean", "title": _("Confirm")}
    form = types.ElicitRequestFormParams(
        message=f"{text}\n{pairs(write.items)}".strip(),
        requested_schema={"type": "object", "properties": {FIELD: box}, "required": [FIELD]},
    )
    return types.InputRequiredResult(input_requests={FIELD: types.ElicitRequest(params=form)}, request_state=state)
