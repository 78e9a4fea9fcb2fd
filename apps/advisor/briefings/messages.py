"""A card as the lines of an e-mail or a robot's message. Charts stay in the app."""

from apps.cards.blocks import Block, Card, Facts, Figures, Items, Markdown, Quote, Table, Text
from apps.cards.drawing import tile
from apps.cards.formats import show
from apps.outbox.message import Line

MOST_ROWS = 10


def lines_of(card: Card) -> list[Line]:
    return [
        Line(text=line, is_heading=isinstance(block, Text) and block.tone == "heading")
        for block in card.blocks
        for line in words_of(block)
        if line.strip()
    ]


def words_of(block: Block) -> list[str]:
    match block:
        case Text():
            return [block.text]
        case Quote() | Facts() | Markdown():
            return Card(blocks=[block]).text.splitlines()
        case Items():
            return [block.title, *(f"• {item}" for item in block.items)]
        case Figures():
            tiles = map(tile, block.items)
            return [" · ".join(f"{each['label']} {each['value']} {each['change']}".strip() for each in tiles)]
        case Table():
            rows = [
                " · ".join(
                    f"{each.label} {show(row.get(each.key), each.format, each.currency, each.signed)}"
                    for each in block.columns
                )
                for row in block.rows[:MOST_ROWS]
            ]
            rest = [f"… {MOST_ROWS} / {len(block.rows)}"] if len(block.rows) > MOST_ROWS else []
            return [block.title, *(f"• {row}" for row in rows), *rest]
    return []
