"""The operator's limits, which hold before any agent or model sees a question."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.agents.envelope import Reply, Request, ask_back
from apps.configuration import rate
from apps.configuration.settings import Guards
from apps.configuration.terms import holds_any
from apps.core.memo import once
from apps.core.replaying import is_replay
from apps.llm.messages import ModelUnavailable
from apps.traces.models import Status, Step

LENGTH, TERMS, RATE = "question_length", "blocked_terms", "model_turns_a_minute"


class TooManyTurns(ModelUnavailable):
    status = 429


def refusal_of(request: Request) -> Reply | None:
    """For a question that is too long, or holds a blocked term."""
    guards, action = request.context.settings.guards, request.action
    if action and action.cancel:
        return None
    # With an action, the input is only a heading that the page wrote.
    if not action and len(request.raw_input) > guards.question_length:
        message = _("A question can have at most %(limit)d characters.") % {"limit": guards.question_length}
        return refused(request, LENGTH, message)
    typed = [*action.typed.values(), *texts_in(action.arguments)] if action else []
    if holds_any([request.raw_input, *typed], guards.blocked_terms):
        return refused(request, TERMS, _("I cannot help with that here. Please ask about something else."))
    return None


def is_allowed(question: str, guards: Guards) -> bool:
    """For earlier questions. One that was refused is stored, and must not come back in with a later turn."""
    return len(question) <= guards.question_length and not holds_any([question], guards.blocked_terms)


def admit_to_model(request: Request) -> None:
    """Count a turn that is about to use a model. Raises `ModelUnavailable` past the member's rate."""
    if is_replay():
        return
    context = request.context
    limit, key = context.settings.guards.model_turns_a_minute, f"admitted:{request.turn.id}"
    if not once(context.loaded, key, lambda: rate.admitted(context.member, request.turn.id, limit)):
        message = _("You have had this minute's %(limit)d answers from the model. Try again shortly.")
        record(request, RATE, message % {"limit": limit})
        raise TooManyTurns(message % {"limit": limit})


def refused(request: Request, setting: str, message: str) -> Reply:
    record(request, setting, message)
    return replace(ask_back(message, []), final=True)


def record(request: Request, setting: str, message: str) -> None:
    """The asker may read the trace, so the step names the setting and never the term."""
    with request.recorder.step(Step.Kind.GUARD, setting, _("Checking the limits"), None) as step:
        step.status, step.error = Status.UNSUPPORTED, message


def texts_in(value: JsonValue) -> Iterator[str]:
    waiting = [value]
    while waiting:
        each = waiting.pop()
        if isinstance(each, dict | list):
            waiting += each.values() if isinstance(each, dict) else each
        elif each is not None and not isinstance(each, bool):
            yield str(each)
