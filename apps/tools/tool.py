"""A tool: a name, a description, JSON Schemas, read or write, and a way to run."""

import inspect
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, Protocol, TypeVar, get_type_hints
from uuid import UUID

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from pydantic import ConfigDict, JsonValue, TypeAdapter, ValidationError, create_model

from apps.accounts.access import ASKERS
from apps.accounts.models import Member
from apps.configuration.settings import Settings
from apps.core.errors import Forbidden, Problem
from apps.core.punctuation import colon, semicolons
from apps.core.replaying import hold_back
from apps.core.text import storable_json
from apps.traces.recorder import Recorder

Arguments = dict[str, JsonValue]
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Context:
    """What the server knows of a call. No caller's arguments can set it."""

    member: Member
    today: date
    account_id: UUID | None = None
    account_name: str = ""
    # Who is calling for the member. A tool is granted to an agent by the tag of the same name.
    agent: str = ""
    # Rows that this turn has already read and checked, so that its tools need not read them again.
    loaded: dict[str, Any] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    # The defined agents that this call is made within, the outermost first.
    within: tuple[str, ...] = ()
    # Set while a tool runs, for code that calls other tools.
    host: "Host | None" = None
    # Nobody is there to confirm or undo, as in a recurring report.
    is_read_only: bool = False
    # Told whenever something is about to be changed.
    on_write: Callable[[], None] = lambda: None

    def require_writable(self) -> None:
        if self.is_read_only:
            raise Forbidden(_("A recurring report only reads, and this would change something."))
        if hold_back():
            raise Forbidden(_("This would change something, which a replay never does."))
        self.on_write()


class Host(Protocol):
    began: datetime
    printed: str
    recorder: Recorder

    def nested(self, name: str, arguments: Arguments) -> JsonValue: ...


@dataclass(frozen=True)
class Grants:
    """A member needs one of the roles or to be named; an agent needs its tag."""

    tags: Sequence[str] = ()
    roles: Sequence[str] = ASKERS
    member_ids: Sequence[UUID] = ()

    def admit(self, member: Member) -> bool:
        return member.role in self.roles or member.id in self.member_ids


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
    grants: Grants = Grants()
    # A built-in tool has none.
    version: int | None = None
    # It acts only through other tools.
    is_code: bool = False
    # It takes a whole question, and answers in words.
    is_agent: bool = False
    # Its name in words, where the label reads as progress.
    title: StrOrPromise = ""

    @property
    def shown_label(self) -> str:
        return str(self.title or self.label)


class BadArguments(Problem):
    pass


class ToolFailed(Problem):
    """The call was made, and went wrong. It is `transient` when the same call might work later."""

    status = 502

    def __init__(self, message: str, transient: bool = False) -> None:
        super().__init__(message)
        self.transient = transient


class Unreadable(ToolFailed):
    """It answered, and the answer says neither that it did the work nor that it did not."""


class WrongOutput(Unreadable):
    """It answered, and not with what its definition promises."""


BUILT_IN: dict[str, Tool] = {}


@dataclass(frozen=True)
class Typed:
    description: str
    parameters: dict[str, Any]
    output: dict[str, Any]
    call: Callable[..., JsonValue]


def from_function(function: Callable[..., Any], name: str, label: StrOrPromise, writes: bool = False) -> Tool:
    """Its first parameter takes the context."""
    described = typed(function, name)
    return Tool(name, label, described.description, described.parameters, described.output, writes, described.call)


def typed(function: Callable[..., Any], name: str) -> Typed:
    """The first parameter is the server's; the others, the result and the docstring describe the function."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {
        parameter.name: (hints[parameter.name], ... if parameter.default is parameter.empty else parameter.default)
        for parameter in list(inspect.signature(function).parameters.values())[1:]
    }
    model = create_model(name, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields)
    result = TypeAdapter(hints["return"])

    def run(arguments: Arguments, first: object) -> JsonValue:
        try:
            valid = model.model_validate(arguments)
        except ValidationError as error:
            causes = semicolons(colon(".".join(map(str, each["loc"])), each["msg"]) for each in error.errors())
            raise BadArguments(
                _("Wrong arguments for %(tool)s: %(causes)s") % {"tool": name, "causes": causes}
            ) from None
        # By way of JSON text, in which NaN and infinity become null: the trace could not store them.
        output: JsonValue = storable_json(json.loads(result.dump_json(function(first, **dict(valid)))))
        return output

    return Typed(
        inspect.getdoc(function) or "", model.model_json_schema(), result.json_schema(mode="serialization"), run
    )


def built_in(
    name: str, label: StrOrPromise, writes: bool = False, tags: Sequence[str] = (), title: StrOrPromise = ""
) -> Callable[[Function], Function]:
    """`tags` are those that it starts with in each organisation."""

    def register(function: Function) -> Function:
        if name in BUILT_IN:
            raise ValueError(f"Two tools are named {name}.")
        BUILT_IN[name] = replace(from_function(function, name, label, writes), grants=Grants(tags), title=title)
        return function

    return register
