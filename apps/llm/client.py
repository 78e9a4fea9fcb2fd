"""Calls a model for a purpose: within the budget, with a fallback, and on the record."""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict

from django.utils.translation import gettext as _

from apps.configuration.settings import Models
from apps.core import lanes
from apps.core.text import storable_json
from apps.llm import usage
from apps.llm.calling import Call, without_images
from apps.llm.messages import Completion, ModelFailed, ModelUnavailable, Prompt, Purpose
from apps.llm.models import Endpoint
from apps.llm.uses import DEFAULTED
from apps.traces.models import Step
from apps.traces.recorder import Recorder


def endpoint_for(models: Models, purpose: Purpose) -> Endpoint | None:
    chosen = getattr(models, purpose)
    if chosen and (found := Endpoint.objects.filter(id=chosen).first()):
        return found
    return Endpoint.objects.filter(is_default=True).first() if purpose in DEFAULTED else None


def stream(
    models: Models, purpose: Purpose, prompt: Prompt, recorder: Recorder | None = None
) -> Generator[Completion, None, Completion]:
    """Yields the completion so far as it grows, and last the whole, which it also returns.

    Text may be taken back once in an endpoint's life: when a lone </think> first shows that it was reasoning.
    """
    if not (endpoint := endpoint_for(models, purpose)):
        raise ModelUnavailable(_("No model is set up for this. An operator can add one under Settings, Models."))
    usage.check_budget(models)
    if not lanes.step_aside():
        raise ModelUnavailable(str(lanes.busy()))
    prompt = Prompt(storable_json(prompt.messages), storable_json(prompt.tools), storable_json(prompt.dropped))
    recorder = recorder or Recorder()
    call = Call(endpoint, prompt)
    try:
        yield from recorded(call, purpose, recorder)
    except ModelFailed:
        has_spoken = call.completion.text or call.completion.calls
        if has_spoken or not (fallback := fallback_for(models, endpoint, prompt)):
            raise
        call = Call(fallback, prompt)
        yield from recorded(call, purpose, recorder)
    yield call.completion
    return call.completion


def complete(models: Models, purpose: Purpose, prompt: Prompt, recorder: Recorder | None = None) -> Completion:
    return deque(stream(models, purpose, prompt, recorder), maxlen=1).pop()


def fallback_for(models: Models, failed: Endpoint, prompt: Prompt) -> Endpoint | None:
    if models.fallback in (None, failed.id):
        return None
    others = Endpoint.objects.filter(id=models.fallback)
    has_images = any(without_images(message) != message for message in prompt.messages)
    return (others.filter(sees_images=True) if has_images else others).first()


def recorded(call: Call, purpose: Purpose, recorder: Recorder) -> Generator[Completion, None, None]:
    endpoint, prompt = call.endpoint, call.prompt
    sent = {
        "purpose": purpose,
        "endpoint": {"id": str(endpoint.id), "name": endpoint.name, "model": endpoint.model},
        "messages": [without_images(message) for message in prompt.messages],
        "tools": list(prompt.tools),
        "dropped": list(prompt.dropped),
    }
    with recorder.step(Step.Kind.MODEL, purpose, _("Thinking"), sent) as step:  # type: ignore[arg-type]
        try:
            with closing(call.run()) as growing:
                yield from growing
        finally:
            step.output = {
                **asdict(call.completion),
                "usage": asdict(call.spent),
                "first_token_ms": call.first_token_ms,
                "cause": call.failure.cause if call.failure else "",
            }
