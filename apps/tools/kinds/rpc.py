"""JSON-RPC 2.0 over HTTP."""

import random
from contextlib import suppress
from typing import Any, cast

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.tools.credentials import Credential
from apps.tools.definition import Definition
from apps.tools.kinds.exchange import Request, content_of, exchange, failure, is_transient, quoted
from apps.tools.kinds.names import EVERYWHERE, Names
from apps.tools.kinds.styles import as_json, as_text
from apps.tools.tool import Arguments, BadArguments, ToolFailed, Unreadable

INTERNAL_ERROR = -32603
# The request itself is at fault, whatever status came with that.
REFUSALS = (-32700, -32600, -32601, -32602)


def send(definition: Definition, values: Arguments, credential: Credential, seconds: float) -> JsonValue:
    assert definition.rpc
    number = random.randrange(1, 2**31)
    call: dict[str, JsonValue] = {"jsonrpc": "2.0", "id": number, "method": definition.rpc.method}
    call["params"] = by_position(definition, values) if definition.rpc.by_position else by_name(definition, values)
    try:
        body = as_json(call).encode()
    except ValueError:
        raise BadArguments(_("An argument holds a character or a number that cannot be sent.")) from None
    request = Request("POST", definition.rpc.url, {"Content-Type": "application/json"}, body)
    response = exchange(definition, request, credential, seconds)
    answer: Any = None
    with suppress(ToolFailed):
        answer = content_of(response)
    match answer:
        # A server that could not read the request cannot repeat its id.
        case {"error": {"code": int(code)} as error} if answer.get("id") in (number, str(number), None):
            transient = code == INTERNAL_ERROR or (code not in REFUSALS and is_transient(response))
            said = [as_text(credential.masked(error[key])) for key in ("message", "data") if error.get(key)]
            facts = {"code": code, "said": quoted(" ".join(said), credential)}
            raise ToolFailed(_("The server reported error %(code)d: %(said)s") % facts, transient)
        case _ if not response.is_success:
            raise failure(response, credential)
        case {"error": said} if said:
            raise ToolFailed(_("The server reported a failure: %(reason)s") % {"reason": quoted(said, credential)})
        case {"result": result, "id": answered} if answered in (number, str(number)):
            return cast(JsonValue, result)
        case {"result": _result}:
            raise Unreadable(_("The server answered another request: the id differs."))
    raise Unreadable(_("The answer is not JSON-RPC: %(said)s") % {"said": quoted(answer, credential) or "—"})


def by_name(definition: Definition, values: Arguments) -> Arguments:
    names, described = Names(definition), definition.parameters.get("properties", {})
    for name in sorted(values, key=lambda each: each not in definition.fixed):
        names.claim("body", name, name, wary_of=() if name in described else EVERYWHERE)
    return values


def by_position(definition: Definition, values: Arguments) -> list[JsonValue]:
    """The parameters, then the constants, then the context variables. One left out before another is null."""
    order = [*definition.parameters.get("properties", {}), *definition.constants, *definition.context]
    if unknown := values.keys() - order:
        raise BadArguments(_("“%(name)s” has no position among the parameters.") % {"name": min(unknown)[:100]})
    while order and order[-1] not in values:
        order.pop()
    return [values.get(name) for name in order]
