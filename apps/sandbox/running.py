"""Runs code in Monty, an interpreter of a subset of Python, in worker processes. Every run has a fresh state."""

import atexit
import json
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.errors import Busy, Problem, TooLarge
from apps.core.text import read_json, storable

if TYPE_CHECKING:
    from pydantic_monty import Monty, MontyError, OSPolicy

MAX_CODE = 100_000  # characters
# A run keeps its worker while it waits for the host, so there are more than cores.
WORKERS = 32
WAIT_SECONDS = 5
# Monty names each piece of source that it is fed by its place. The prelude comes first.
USERS_FILE = "<python-input-1>"
LIMIT_ERRORS = ("TimeoutError", "MemoryError", "RecursionError")

# Values cross as JSON text, made within the limits: a small object can stand for an enormous one.
PRELUDE = """
import datetime as _datetime, decimal as _decimal, json as _json
def _plain(value):
    if isinstance(value, (_datetime.date, _datetime.datetime)):
        return value.isoformat()
    if isinstance(value, _decimal.Decimal):
        return float(value)
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    raise TypeError("a value of type " + type(value).__name__ + " cannot be turned into JSON")
def _text(value):
    return _json.dumps(value, default=_plain, ensure_ascii=False)
def _lent(name):
    def function(*arguments, **named):
        return _json.loads(_host(name, _text([arguments, named])))
    return function
"""


@dataclass(frozen=True)
class Limits:
    seconds: float = 2  # of computing; waiting for the host is not counted
    memory_bytes: int = 64 * 2**20
    result_bytes: int = 2**20
    printed: int = 20_000  # characters; the rest is dropped


@dataclass(frozen=True)
class Fault:
    kind: str  # the exception's name
    message: str
    line: int | None = None
    # The code finished, with a value that is too large to take.
    is_oversized: bool = False

    @property
    def is_limit(self) -> bool:
        return self.kind in LIMIT_ERRORS

    def __str__(self) -> str:
        text = f"{self.kind}: {self.message}" if self.message else self.kind
        return _("Line %(line)d: %(error)s") % {"line": self.line, "error": text} if self.line else text


@dataclass(frozen=True)
class Outcome:
    value: JsonValue = None
    printed: str = ""
    fault: Fault | None = None


class Halt(BaseException):
    """Ends the run: `except Exception` in the code does not catch it."""


class Host:
    """The code's side of the world. A function's `Problem` is a RuntimeError there; anything else ends the run."""

    def __init__(self, functions: Mapping[str, Callable[..., JsonValue]], limits: Limits) -> None:
        self.functions, self.limits = functions, limits
        self.printed = ""
        self.stopped: Exception | None = None

    def call(self, name: str, text: str) -> str:
        if self.stopped:
            raise Halt
        try:
            arguments, named = decoded(text, self.limits)
            return json.dumps(self.functions[name](*arguments, **named))
        except Problem as problem:
            raise RuntimeError(str(problem)) from None
        except Exception as error:
            self.stopped = error
            raise Halt from None

    def print(self, _stream: str, text: str) -> None:
        self.printed += storable(text[: self.limits.printed - len(self.printed)])


def run(
    code: str,
    function: str,
    arguments: Sequence[JsonValue],
    functions: Mapping[str, Callable[..., JsonValue]] | None = None,
    limits: Limits = Limits(),
    at: datetime | None = None,
) -> Outcome:
    """Call `function`, which `code` defines. With `at`, the clock stands still and `random` repeats itself."""
    return _feed(code, function, f"_text({function}(*_json.loads(_arguments)))", arguments, functions, limits, at)


def check(code: str, function: str) -> Fault | None:
    """What is wrong before any call: the syntax, an import, or the function's absence."""
    return _feed(code, function, "'null'", [], None, Limits(), None).fault


def _feed(
    code: str,
    function: str,
    expression: str,
    arguments: Sequence[JsonValue],
    functions: Mapping[str, Callable[..., JsonValue]] | None,
    limits: Limits,
    at: datetime | None,
) -> Outcome:
    from pydantic_monty import MontyError

    if len(code) > MAX_CODE:
        raise TooLarge(_("Code can have at most %(limit)s characters.") % {"limit": f"{MAX_CODE:,}"})
    host = Host(functions or {}, limits)
    policy: OSPolicy = {"sleep": "zero"}
    if at:
        policy |= {"datetime": at, "random_start": {"seed": at.isoformat()}}
    world: dict[str, Any] = {"external_lookup": {"_host": host.call}, "print_callback": host.print}
    value, fault = None, None
    try:
        with _pool().checkout(
            limits={"max_feed_duration_secs": limits.seconds, "max_memory": limits.memory_bytes}, os_policy=policy
        ) as session:
            session.feed_run(PRELUDE + "".join(f"{name} = _lent({name!r})\n" for name in host.functions))
            # The last line keeps a closing expression from being sent here as the source's value.
            session.feed_run(f"{code}\nNone", **world)
            if session.feed_run(f"try:\n    _found = bool({function})\nexcept NameError:\n    _found = False\n_found"):
                text = session.feed_run(expression, inputs={"_arguments": json.dumps(list(arguments))}, **world)
                value = decoded(text, limits)
            else:
                fault = Fault("NameError", _("The code must define the function %(name)s.") % {"name": function})
    except MontyError as error:
        fault = fault_of(error, limits, code.count("\n") + 1)
    except TimeoutError:
        raise Busy(_("Too much code is running just now. Try again in a moment.")) from None
    except Problem as problem:
        fault = Fault("ValueError", str(problem), is_oversized=isinstance(problem, TooLarge))
    # Even if the code caught it and went on.
    if host.stopped:
        raise host.stopped
    return Outcome(value, host.printed, fault)


def decoded(text: object, limits: Limits) -> Any:
    if isinstance(text, str) and len(text.encode(errors="ignore")) > limits.result_bytes:
        raise TooLarge(_("The value is larger than %(size)d KB.") % {"size": limits.result_bytes // 1024})
    try:
        return read_json(str(text))
    except ValueError:
        raise Problem(_("The value cannot be turned into JSON.")) from None


def fault_of(error: "MontyError", limits: Limits, lines: int) -> Fault:
    from pydantic_monty import MontyCrashedError, MontyRuntimeError, MontySyntaxError

    too_slow = _("The code ran for more than %(seconds)s seconds.") % {"seconds": f"{limits.seconds:g}"}
    if isinstance(error, MontyCrashedError) and error.timed_out:
        return Fault("TimeoutError", too_slow)
    if not isinstance(error, MontyRuntimeError | MontySyntaxError):
        return Fault("MemoryError", _("The code brought its interpreter down."))
    kind, _colon, message = storable(error.display("type-msg")[:1000]).partition(": ")
    places = [min(frame.line, lines) for frame in error.traceback() if frame.filename == USERS_FILE]
    return Fault(kind, too_slow if kind == "TimeoutError" else message, places[-1] if places else None)


_starting = threading.Lock()


def _pool() -> "Monty":
    with _starting:
        return _started()


@cache
def _started() -> "Monty":
    from pydantic_monty import Monty

    pool = Monty(min_processes=1, max_processes=WORKERS, checkout_timeout=WAIT_SECONDS).__enter__()
    atexit.register(pool.__exit__, None, None, None)
    return pool
