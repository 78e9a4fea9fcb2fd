"""Calls a model for a purpose."""

from collections.abc import Generator

from apps.configuration.settings import Models
from apps.llm.messages import Completion, Prompt, Purpose
from apps.llm.models import Endpoint
from apps.traces.recorder import Recorder


def endpoint_for(models: Models, purpose: Purpose) -> Endpoint | None:
    chosen = getattr(models, purpose)
    if chosen and (found := Endpoint.objects.filter(id=chosen).first()):
        return found
    return Endpoint.objects.filter(is_default=True).first() if purpose in ("policy", "judge") else None


def stream(
    models: Models, purpose: Purpose, prompt: Prompt, recorder: Recorder | None = None
) -> Generator[Completion, None, Completion]:
    """Yields the completion so far as it grows, and returns the whole."""
    raise NotImplementedError


def complete(models: Models, purpose: Purpose, prompt: Prompt, recorder: Recorder | None = None) -> Completion:
    raise NotImplementedError
