from typing import Any
from uuid import UUID

from django import template
from django.utils.safestring import SafeString

from apps.cards.blocks import Card
from apps.cards.drawing import draw_card

register = template.Library()


@register.simple_tag
def card(card: Card | dict[str, Any], base_url: str = "", trace_id: UUID | str = "") -> SafeString:
    """Draw a card, or the JSON that one was stored as."""
    return draw_card(Card.model_validate(card), base_url, str(trace_id or ""))
