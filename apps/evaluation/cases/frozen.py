"""A turn as its asker saw it. It is kept as HTML, so that no later scene, template or import changes it."""

import re
from contextlib import suppress
from datetime import date
from typing import Any, Self
from uuid import UUID

from django.urls import Resolver404, resolve
from django.utils.safestring import SafeString, mark_safe
from pydantic import BaseModel, ValidationError

from apps.accounts.models import Role
from apps.agents.models import Turn
from apps.cards.blocks import Block, Card, Text
from apps.cards.drawing import draw_card
from apps.evaluation.cases.masking import DOT, mask
from apps.evaluation.cases.pieces import Pieces
from apps.traces.models import Trace

OWN_LINK = re.compile(r'<a href="(/[^"?#]*)[^"]*"')


class Frozen(BaseModel):
    """Store it with `model_dump(mode="json")`, and draw a list of them with `evaluation/cases/frozen.html`."""

    input: str
    # What a replay needs besides the words.
    about: str = ""
    action: dict[str, Any] | None = None
    account_id: UUID | None = None
    today: date | None = None
    text: str = ""
    card: dict[str, Any] | None = None
    html: str = ""
    masked_html: str = ""
    pictures: list[UUID] = []
    withheld_pictures: int = 0

    def masked(self) -> Self:
        text = Pieces(self.input).hide(mask(self.text))
        hidden = {"input": mask(self.input), "text": text, "html": self.masked_html}
        dropped: dict[str, Any] = {"action": None, "account_id": None, "card": None, "pictures": []}
        withheld = len(self.pictures) + self.withheld_pictures
        return self.model_copy(update=hidden | dropped | {"withheld_pictures": withheld})

    @property
    def drawn(self) -> SafeString:
        return mark_safe(self.html)


def freeze(turn: Turn) -> Frozen:
    """Any turn, saved or not."""
    facts = {"about": turn.about, "action": turn.action, "account_id": turn.account_id, "today": turn.today}
    return freeze_answer(turn.input, turn.answer).model_copy(update=facts)


def freeze_answer(question: str, card: Card | None) -> Frozen:
    """Such as a replay's, whose card is `envelope.additionalOutput.card`."""
    if card is None:
        return Frozen(input=question)
    html, masked = draw_card(card), masked_card(card, Pieces(question))
    return Frozen(
        input=question,
        text=card.text,
        card=card.model_dump(mode="json"),
        html=html,
        masked_html=without_closed_links(html if masked == card else draw_card(masked)),
    )


def without_closed_links(html: str) -> str:
    """An answer may lead to its asker's own pages. For an annotator those links become their words."""

    def kept(link: re.Match[str]) -> str:
        with suppress(Resolver404):
            if Role.ANNOTATOR in getattr(resolve(link[1]).func, "roles", ()):
                return link[0]
        return "<a"

    return OWN_LINK.sub(kept, html)


def freeze_trace(trace: Trace) -> Frozen:
    """Its turn, or only its words when the turn is gone."""
    if turn := Turn.objects.filter(trace=trace).first():
        return freeze(turn)
    card = Card(language=trace.context.get("language") or "en", blocks=[Text(text=trace.answer)])
    frozen = freeze_answer(trace.input, card if trace.answer else None)
    return Frozen.model_validate(frozen.model_dump() | {key: trace.context.get(key) for key in ("account_id", "today")})


def masked_card(card: Card, pieces: Pieces) -> Card:
    return Card(language=card.language, blocks=[masked_block(block, pieces) for block in card.blocks])


def masked_block(block: Block, pieces: Pieces) -> Block:
    try:
        return type(block).model_validate(pieces.hide(masked_fields(block)))
    except ValidationError:
        # A number became text where only a number can stand, as in a form's limits.
        return Text(text=DOT * 3, tone="note")


def masked_fields(block: Block) -> dict[str, Any]:
    plain = block.model_dump(mode="json")
    masked: dict[str, Any] = mask(plain)
    match plain["type"]:
        case "table":
            # A column says what its cells are better than its key does. Keys are never shown.
            for column, original in zip(masked["columns"], plain["columns"], strict=True):
                column["key"] = original["key"]
            masked["rows"] = [
                {column["key"]: masked_cell(row.get(column["key"]), column) for column in plain["columns"]}
                for row in plain["rows"]
            ]
        case "figures":
            for item, original in zip(masked["items"], plain["items"], strict=True):
                item |= {name: original[name] for name in ("previous", "change_rate")}
                item["value"] = masked_cell(original["value"], original)
        case "chart":
            for series, original in zip(masked["series"], plain["series"], strict=True):
                series["values"] = original["values"]
        case "facts" | "confirm":
            masked["items"] = [(mask(label), mask(value, label)) for label, value in plain["items"]]
        case "quote":
            mask_across(masked["spans"], plain["spans"])
        case "lines":
            for line, original in zip(masked["items"], plain["items"], strict=True):
                mask_across(line["spans"], original["spans"])
    return masked


def masked_cell(value: Any, column: dict[str, Any]) -> Any:
    if column["format"] in ("money", "percent") and not isinstance(value, str):
        return value
    by_label = mask(value, column["label"])
    return by_label if by_label == value or mask(value) == value else mask(value, column.get("key", ""))


def mask_across(masked: list[dict[str, Any]], spans: list[dict[str, Any]]) -> None:
    """A marked span may end in the middle of a number."""
    whole, done = mask("".join(span["text"] for span in spans)), 0
    for shown, span in zip(masked, spans, strict=True):
        shown["text"] = whole[done : (done := done + len(span["text"]))]
