"""What the protocols share about a question: its options, and its outcome."""

from collections.abc import Mapping
from datetime import date
from typing import Any, TypeVar
from uuid import UUID

from pydantic import BaseModel, ValidationError

from apps.agents.envelope import Envelope
from apps.core.errors import Problem
from apps.core.punctuation import colon, semicolons

Model = TypeVar("Model", bound=BaseModel)


class Options(BaseModel):
    account_id: UUID | None = None
    today: date | None = None


def read(model: type[Model], values: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Problem(
            semicolons(colon(".".join(map(str, each["loc"])), each["msg"]) for each in error.errors())
        ) from None


def outcome(envelope: Envelope) -> dict[str, Any]:
    """For a program that wants more than the text."""
    return {
        **envelope.model_dump(mode="json", include={"status", "outputType", "output"}),
        **envelope.additionalOutput.model_dump(include={"route", "conversation_id", "trace_id"}),
    }
