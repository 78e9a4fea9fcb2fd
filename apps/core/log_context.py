"""Which turn or job the log's lines are about."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from uuid import UUID


@dataclass(frozen=True)
class Subject:
    ids: Mapping[str, str] = field(default_factory=dict)
    # An exception may quote it, and the log must not.
    question: str = ""


_CURRENT: ContextVar[Subject | None] = ContextVar("log_subject", default=None)


@contextmanager
def about(question: str = "", **ids: UUID) -> Iterator[None]:
    outer = current()
    subject = Subject({**outer.ids, **{name: str(each) for name, each in ids.items()}}, question or outer.question)
    _CURRENT.set(subject)
    try:
        yield
    except Exception as fault:
        # Whoever logs it will do so outside this block.
        vars(fault).setdefault("log_subject", subject)
        raise
    finally:
        # Not `reset`, which raises if a generator is closed in another context than it began in.
        if _CURRENT.get() is subject:
            _CURRENT.set(outer)


def current(fault: BaseException | None = None) -> Subject:
    return getattr(fault, "log_subject", None) or _CURRENT.get() or Subject()
