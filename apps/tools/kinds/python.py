"""Code that defines `run(arguments, context)`, and may use `call(name, arguments)` for the tools granted to it."""

import time

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps import sandbox
from apps.core.errors import Forbidden, Problem
from apps.tools.context import variables_of
from apps.tools.definition import Definition
from apps.tools.tool import Arguments, Context, ToolFailed

FUNCTION = "run"
COMPUTING_SECONDS = 2


class CodeFailed(ToolFailed):
    def __init__(self, fault: sandbox.Fault) -> None:
        super().__init__(str(fault), transient=fault.is_limit)
        self.line = fault.line


def run(definition: Definition, values: Arguments, context: Context) -> JsonValue:
    host, limits = context.host, definition.limits
    assert host, "Tools are run by a Caller."
    deadline = time.monotonic() + limits.seconds

    def call(*given: JsonValue, **named: JsonValue) -> JsonValue:
        match given:
            case (str(name), dict(arguments)):
                named = {**arguments, **named}
            case (str(name),):
                pass
            case _:
                raise Problem(_("Write call(name, arguments), with the arguments as a dict."))
        if name not in definition.calls:
            raise Forbidden(_("%(name)s is not among the tools granted to this code.") % {"name": name[:64]})
        if time.monotonic() > deadline:
            raise Problem(_("The code ran for more than %(seconds)s seconds.") % {"seconds": f"{limits.seconds:g}"})
        return host.nested(name, named)

    outcome = sandbox.run(
        definition.code,
        FUNCTION,
        [values, variables_of(context)],
        {"call": call},
        sandbox.Limits(seconds=min(limits.seconds, COMPUTING_SECONDS), result_bytes=limits.kilobytes * 1024),
        host.began,
    )
    host.printed += outcome.printed
    if outcome.fault:
        raise CodeFailed(outcome.fault)
    return outcome.value
