"""A tool: a name, a description, JSON Schemas, read or write, and a way to run."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar, get_type_hints
from uuid import UUID

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from pydantic import ConfigDict, JsonValue, TypeAdapter, ValidationError, create_model

from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.core.text import storable_json

Arguments = dict[str, JsonValue]
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Context:
    """What the server knows of a call. No caller's arguments can set it."""

    member: Member
    today: date
    account_id: UUID | None = None
    # Rows that this turn has already read and checked, so that its tools need not read them again.
    loaded: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Tool:
    name: str
    # What the asker sees while it runs.
    label: StrOrPromise
    description: str
    parameters: dict[str, Any]
    output: dict[str, Any]
    writes: bool
    run: Callable[[Arguments, Context], JsonValue]


class BadArguments(Problem):
    pass


BUILT_IN: dict[str, Tool] = {}


def from_function(function: Callable[..., Any], name: str, label: StrOrPromise, writes: bool = False) -> Tool:
    """The first parameter takes the context; the others, the result and the docstring describe the tool."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {
        parameter.name: (hints[parameter.name], ... if parameter.default is parameter.empty else parameter.default)
        for parameter in list(inspect.signature(function).parameters.values())[1:]
    }
    model = create_model(name, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields)
    result = TypeAdapter(hints["return"])

    def run(arguments: Arguments, context: Context) -> JsonValue:
        try:
            valid = model.model_validate(arguments)
        except ValidationError as error:
            causes = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            raise BadArguments(
                _("Wrong arguments for %(tool)s: %(causes)s") % {"tool": name, "causes": causes}
            ) from None
        # By way of JSON text, in which NaN and infinity become null: the trace could not store them.
        output: JsonValue = storable_json(json.loads(result.dump_json(function(context, **dict(valid)))))
        return output

    return Tool(
        name,
        label,
        inspect.getdoc(function) or "",
        model.model_json_schema(),
        result.json_schema(mode="serialization"),
        writes,
        run,
    )


def built_in(name: str, label: StrOrPromise, writes: bool = False) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        if name in BUILT_IN:
            raise ValueError(f"Two tools are named {name}.")
        BUILT_IN[name] = from_function(function, name, label, writes)
        return function

    return register


def find(name: str) -> Tool:
    if name not in BUILT_IN:
        raise Problem(_("There is no tool named %(name)s.") % {"name": name})
    return BUILT_IN[name]
