"""Calls outside a conversation: an operator's trial, or a confirmation through the API. Each leaves a trace."""

from collections.abc import Callable
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import BaseModel, JsonValue

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core import log_context
from apps.core.errors import Problem
from apps.tools.calling import Caller, Invocation, NeedsConfirmation
from apps.tools.confirmations import Confirmed, ask_for
from apps.tools.context import context_of
from apps.tools.kinds.python import CodeFailed
from apps.tools.tool import Arguments, Tool
from apps.traces.models import Origin, Status, Trace
from apps.traces.recorder import Recorder


class Asked(BaseModel):
    id: UUID
    tool: str
    arguments: Arguments


class Outcome(BaseModel):
    status: Literal["success", "failed", "waiting"]
    output: JsonValue = None
    error: str | None = None
    # Of code: where it failed, and what it printed.
    line: int | None = None
    printed: str = ""
    # The write that code has come to, when the status is `waiting`.
    confirmation: Asked | None = None
    version: int | None = None
    duration_ms: float = 0
    trace_id: UUID | None = None
    # Of a write within a story: what the story went on to say.
    text: str = ""


# Each takes a confirmation of its own work and goes on with that, or else gives None.
RESUMERS: list[Callable[[Member, UUID], Outcome | None]] = []


def try_tool(
    operator: Member, tool: Tool, arguments: Arguments, account_id: UUID | None = None, confirmed: bool = True
) -> Outcome:
    """The operator gave these very arguments, which confirms them. A write that code comes to is still asked about."""
    permits = [Invocation.of(tool, arguments)] if confirmed else []
    caller = Caller(context_of(operator, account_id), Recorder(), trial=True, permits=permits)
    if tool.writes and confirmed:
        audit.record(operator, "tool.call", tool.name, version=tool.version, arguments=arguments)
    return traced(caller, tool, lambda: caller.recorded(tool, arguments))


def confirm(member: Member, confirmation_id: UUID) -> Outcome:
    for resume in RESUMERS:
        if outcome := resume(member, confirmation_id):
            return outcome
    confirmed = Confirmed(member, confirmation_id, Recorder())
    return traced(confirmed.caller, confirmed.tool, confirmed.run)


def traced(caller: Caller, tool: Tool, work: Callable[[], JsonValue]) -> Outcome:
    context = caller.context
    try:
        with log_context.about(trace_id=caller.recorder.trace_id):
            outcome = Outcome(status="success", output=work())
    except NeedsConfirmation as pause:
        outcome = waiting(context.member, tool, pause)
    except Problem as problem:
        # Refused before it began, as when another request took the confirmation first.
        if not caller.recorder.steps:
            raise
        outcome = Outcome(
            status="failed", error=str(problem), line=problem.line if isinstance(problem, CodeFailed) else None
        )
    trace = Trace(
        id=caller.recorder.trace_id,
        organisation_id=context.member.organisation_id,
        member=context.member,
        origin=Origin.CALL,
        input=tool.name,
        answer=outcome.error or "",
        status=Status(outcome.status),
        context={"account_id": context.account_id and str(context.account_id), "today": context.today.isoformat()},
    )
    with transaction.atomic():
        caller.recorder.store(trace)
    outcome.version, outcome.duration_ms, outcome.trace_id = tool.version, trace.duration_ms, trace.id
    outcome.printed = caller.printed if caller.trial else ""
    return outcome


def waiting(member: Member, tool: Tool, pause: NeedsConfirmation) -> Outcome:
    if tool.is_code and not tool.version:
        message = _("The code came to %(tool)s, which writes, and was stopped there. Save it to go further.")
        return Outcome(status="failed", error=message % {"tool": pause.standstill.write.tool})
    asked = ask_for(member, pause)
    return Outcome(status="waiting", confirmation=Asked(id=asked.id, tool=asked.tool, arguments=asked.arguments))
