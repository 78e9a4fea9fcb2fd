"""One run of a registered tool: what the server adds, the guards, the retries, and the check of what came back."""

import time
from contextlib import nullcontext
from importlib import import_module
from itertools import count

from django.db import connection
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core import lanes
from apps.core.errors import Problem, TooLarge
from apps.core.outbound import Unreachable
from apps.tools.checking import misfits
from apps.tools.context import variables_of
from apps.tools.credentials import Credential, credential_for
from apps.tools.definition import Definition
from apps.tools.guards import guarded
from apps.tools.kinds import agent, python
from apps.tools.models import Registration
from apps.tools.responses import mapped
from apps.tools.tool import Arguments, BadArguments, Context, ToolFailed, Unreadable, WrongOutput

FIRST_PAUSE = 0.2  # seconds, doubled for each further try


def run(
    tool: Registration, definition: Definition, version: int | None, arguments: Arguments, context: Context
) -> JsonValue:
    """Without a version, it is a definition that an operator is trying before saving it."""
    values = values_for(definition, arguments, context)
    credential = credential_for(definition.auth, definition.origin, tool.sealed)
    if not lanes.step_aside():
        raise lanes.busy()
    with guarded(tool, version, definition.limits.calls_a_minute) if version else nullcontext():
        # The wait may be long, and needs no connection.
        if not connection.in_atomic_block:
            connection.close()
        if definition.kind == "python":
            answer = python.run(definition, values, context)
        elif definition.kind == "agent":
            answer = agent.run(tool.name, definition, str(values["question"]), context)
        else:
            answer = sent(definition, values, credential)
    output = mapped(answer, definition.response)
    if causes := misfits(output, definition.output):
        message = _("The output of %(tool)s does not fit its schema: %(causes)s")
        raise WrongOutput(message % {"tool": tool.name, "causes": causes})
    return output


def values_for(definition: Definition, arguments: Arguments, context: Context) -> Arguments:
    """The arguments, and what the server adds. Servers ignore letter case in some names, so we do in all."""
    places = definition.http.places if definition.http else {}
    fixed = {
        each.casefold() for name in definition.fixed for each in (name, places[name].name if name in places else "")
    }
    described = definition.parameters.get("properties", {})
    for name in arguments:
        if name in definition.fixed or (name and name not in described and name.casefold() in fixed):
            raise BadArguments(_("“%(name)s” is filled in by the server, and cannot be given.") % {"name": name})
    variables = variables_of(context) if definition.context else {}
    added = {name: variables[variable] for name, variable in definition.context.items()}
    if None in added.values():
        raise Problem(_("Choose an ad account first."))
    return {**arguments, **definition.constants, **added}


def sent(definition: Definition, values: Arguments, credential: Credential) -> JsonValue:
    # Imported on use: the MCP client takes long to load.
    send = import_module(f"apps.tools.kinds.{definition.kind}").send
    deadline = time.monotonic() + definition.limits.seconds
    seconds = definition.limits.seconds
    for done in count():
        try:
            answer: JsonValue = credential.masked(send(definition, values, credential, seconds))
            break
        except BadArguments:
            raise
        except Problem as problem:
            transient = problem.transient if isinstance(problem, ToolFailed) else isinstance(problem, Unreachable)
            pause = FIRST_PAUSE * 2**done
            seconds = round(deadline - time.monotonic() - pause, 1)
            # A write that failed may have been carried out all the same.
            if not transient or definition.writes_itself or done >= definition.limits.retries or seconds <= 0:
                kind = Unreadable if isinstance(problem, Unreadable | TooLarge) else ToolFailed
                raise kind(credential.masked(str(problem)), transient) from None
            time.sleep(pause)
    return answer
