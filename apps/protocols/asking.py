"""What the protocols share about a question: its options, and a reply that settles a write."""

from collections.abc import Mapping
from datetime import date
from typing import Any, TypeVar
from uuid import UUID

from pydantic import BaseModel, ValidationError

from apps.agents.envelope import Action, Envelope
from apps.agents.models import Turn
from apps.cards.blocks import Card, Confirm
from apps.core.errors import Problem
from apps.core.text import fold

Model = TypeVar("Model", bound=BaseModel)

# Not "yes" or "好", which may answer something else.
YES, NO = {"confirm", "确认", "確認"}, {"cancel", "取消"}


class Options(BaseModel):
    account_id: UUID | None = None
    today: date | None = None


def read(model: type[Model], values: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Problem(
            "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        ) from None


def waiting_in(card: Card | None) -> Confirm | None:
    return next((block for block in card.blocks if isinstance(block, Confirm)), None) if card else None


def decision(text: str, last: Turn | None) -> Action | None:
    """When the last answer asked about a write, and the whole of this message is the word for yes or no."""
    word = fold(text).strip(".!。“”\"' ")
    if word not in YES | NO or not (write := waiting_in(last.answer if last else None)):
        return None
    return Action(confirm=write.id) if word in YES else Action(cancel=write.id)


def outcome(envelope: Envelope) -> dict[str, Any]:
    """For a program that wants more than the text."""
    return {
        **envelope.model_dump(mode="json", include={"status", "outputType", "output"}),
        **envelope.additionalOutput.model_dump(include={"route", "conversation_id", "trace_id"}),
    }
