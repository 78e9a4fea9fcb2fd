"""A typed word that settles a write. Only where a person types: a model that asks through MCP must not."""

from collections.abc import Callable

from apps.agents.envelope import Action
from apps.agents.models import Turn
from apps.cards.blocks import Card, Confirm
from apps.core.text import fold

# Not "yes" or "好", which may answer something else.
YES, NO = {"confirm", "确认", "確認"}, {"cancel", "取消"}


def waiting_in(card: Card | None) -> Confirm | None:
    return next((block for block in card.blocks if isinstance(block, Confirm)), None) if card else None


def decision(text: str, last_turn: Callable[[], Turn | None]) -> Action | None:
    """When the last answer asked about a write, and the whole of this message is the word for yes or no."""
    word = fold(text).strip(".!。“”\"' ")
    if word not in YES | NO or not (last := last_turn()) or not (write := waiting_in(last.answer)):
        return None
    return Action(confirm=write.id) if word in YES else Action(cancel=write.id)
