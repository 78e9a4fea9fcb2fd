"""Work that an operator hands to a model outside any turn, whose answer is a list."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.configuration.reading import configured
from apps.configuration.settings import Settings
from apps.core.errors import Problem
from apps.core.text import storable, storable_json
from apps.llm.client import complete, endpoint_for
from apps.llm.context.building import task_prompt
from apps.llm.messages import ModelFailed, ModelUnavailable, Purpose
from apps.llm.models import Endpoint

OPENING, BETWEEN = re.compile(r'\[\s*(?=[{"\]])'), re.compile(r"\s*,\s*")
QUOTED = 100  # characters


class Unreadable(Problem):
    """The model answered, but not as it was asked to."""


def purpose_for(settings: Settings) -> Purpose:
    return "small" if endpoint_for(settings.models, "small") else "policy"


def model_for_chores(organisation_id: UUID) -> Endpoint | None:
    settings = configured(organisation_id).settings
    return endpoint_for(settings.models, purpose_for(settings))


def require_model(organisation_id: UUID) -> None:
    if not model_for_chores(organisation_id):
        raise ModelUnavailable(_("No model is set up for this. An operator can add one under Settings, Models."))


def listed(organisation_id: UUID, prompt: str, material: Mapping[str, JsonValue]) -> list[JsonValue]:
    """One call, on the configuration in force. Its errors are for operators: they may name the server and quote it."""
    settings = configured(organisation_id).settings
    try:
        answer = complete(settings.models, purpose_for(settings), task_prompt(settings, prompt, material)).text
    except ModelFailed as failure:
        raise ModelFailed(_("The call to the model failed. %(cause)s") % {"cause": failure.cause or failure}) from None
    if not (opening := OPENING.search(answer)):
        message = _("The model did not answer with the list that it was asked for. It said: “%(text)s”")
        raise Unreadable(message % {"text": " ".join(storable(answer).split())[:QUOTED]})
    return list(items_from(answer, opening.end()))


def items_from(text: str, at: int) -> Iterator[JsonValue]:
    """One at a time, so that a list which ran into the model's limit of output still gives its whole items."""
    decoder = json.JSONDecoder(strict=False)
    with suppress(ValueError, RecursionError):
        while True:
            item, at = decoder.raw_decode(text, at)
            yield storable_json(item)
            if not (comma := BETWEEN.match(text, at)):
                return
            at = comma.end()
