"""The kinds of job, which the apps above register in their `tasks` modules."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec

from django_stubs_ext import StrOrPromise
from pydantic import ConfigDict, validate_call
from pydantic_core import to_jsonable_python

if TYPE_CHECKING:
    from apps.jobs.run import Run

Arguments = ParamSpec("Arguments")
Result = dict[str, Any] | None


@dataclass(frozen=True)
class Work:
    """A handler's name and the arguments for it, as JSON."""

    kind: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Handler(Generic[Arguments]):
    kind: str
    label: StrOrPromise
    tries: int
    function: Callable[..., Result]

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Work:
        """Describe a call, for `enqueue`. Nothing runs yet."""
        _run, *arguments = inspect.signature(self.function).bind(None, *args, **kwargs).arguments.items()
        return Work(self.kind, to_jsonable_python(dict(arguments)))


HANDLERS: dict[str, Handler[...]] = {}


def job(
    kind: str, *, label: StrOrPromise, tries: int = 3
) -> Callable[[Callable[Concatenate["Run", Arguments], Result]], Handler[Arguments]]:
    """Register a function of a `Run` and of arguments that it gets back as the types that it declares."""

    def register(function: Callable[Concatenate["Run", Arguments], Result]) -> Handler[Arguments]:
        typed = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)
        handler: Handler[Arguments] = Handler(kind, label, tries, typed)
        HANDLERS[kind] = handler
        return handler

    return register
