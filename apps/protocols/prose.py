"""An answer's card as Markdown, for clients that show only text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from apps.cards import blocks
from apps.cards.formats import show
from apps.cards.tables import is_numeric, shown
from apps.core.punctuation import colon, commas

MAX_ROWS = 50
# Where a link's target, or its definition, would begin.
LINK = re.compile(r"\](?=[(:])")
TAG = re.compile(r"<(?=[A-Za-z/!?]|\Z)")


def as_text(card: blocks.Card, said: str = "", confirming: bool = True) -> str:
    """Without the words that were `said` already. With `confirming`, a write says how to answer it by a message."""
    with translation.override(card.language):
        parts = [markdown_of(block, confirming) for block in worth_telling(card, "".join(said.split()))]
    return defused("\n\n".join(filter(None, parts)))


def worth_telling(card: blocks.Card, said: str) -> Iterator[blocks.Block]:
    """A page can show the same figures twice, and controls that nobody asked for. Text cannot."""
    has_table = any(isinstance(block, blocks.Table) for block in card.blocks)
    introduced = False
    for block in card.blocks:
        match block:
            case blocks.Buttons() | blocks.Form():
                if introduced:
                    yield block
                continue
            case blocks.Markdown() if "".join(block.text.split()) in said:
                pass
            case blocks.Chart() if has_table:
                pass
            case blocks.Figures() if all(each.label in card.text and figure(each) in card.text for each in block.items):
                pass
            case _:
                yield block
        introduced = isinstance(block, blocks.Text | blocks.Markdown)


def defused(text: str, after: str = "") -> str:
    """The client draws this, and must find no image to load and no HTML. `after` is what it has been sent so far."""
    text = TAG.sub("&lt;", text).replace("![", "!\\[")
    return f"\\{text}" if after.endswith("!") and text.startswith("[") else text


def markdown_of(block: blocks.Block, confirming: bool) -> str:
    """Only a model's words are Markdown. In any other block, what looks like a link is somebody's text."""
    text = text_of(block, confirming)
    return text if isinstance(block, blocks.Markdown) else LINK.sub(r"]\\", text)


def text_of(block: blocks.Block, confirming: bool) -> str:
    match block:
        case blocks.Text() | blocks.Markdown() | blocks.Lines():
            return block.text
        case blocks.Quote():
            return "\n".join(f"> {line}" for line in block.text.splitlines())
        case blocks.Figures():
            return listed(colon(each.label, figure(each)) for each in block.items)
        case blocks.Table():
            return table_text(block)
        case blocks.Chart():
            return table_text(table_of(block))
        case blocks.Items():
            return titled(block.title, listed(block.items, block.ordered))
        case blocks.Facts():
            return titled(block.title, pairs(block.items))
        case blocks.Links():
            return listed(colon(each.label, absolute(each.url)) for each in block.items)
        case blocks.Buttons():
            return listed(each.ask for each in block.items)
        case blocks.Form():
            return listed([f"{block.title} ({commas(each.label for each in block.inputs)})".removesuffix(" ()")])
        case blocks.Confirm():
            # The id makes these words unlike any other answer's, so a reply to them can mean only this write.
            how = _("Reply “confirm” to run it, or “cancel”. (%(id)s)") % {"id": block.id}
            return titled(block.title, pairs(block.items), how if confirming else "")
    return ""


def figure(tile: blocks.Figure) -> str:
    return show(tile.value, tile.format, tile.currency)


def table_text(table: blocks.Table) -> str:
    lines = [
        [column.label for column in table.columns],
        ["--:" if is_numeric(column) else "---" for column in table.columns],
        *([shown(row, column) for column in table.columns] for row in table.rows[:MAX_ROWS]),
    ]
    grid = "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)
    more = _("These are the first %(shown)d of %(rows)d rows.") % {"shown": MAX_ROWS, "rows": len(table.rows)}
    return titled(table.title, grid, more if len(table.rows) > MAX_ROWS else "")


def table_of(chart: blocks.Chart) -> blocks.Table:
    columns = [
        blocks.Column(key=str(place), label=each.label, format=each.format, currency=each.currency)
        for place, each in enumerate(chart.series)
    ]
    rows: list[dict[str, blocks.Cell]] = [
        {"label": label, **{str(place): each.values[row] for place, each in enumerate(chart.series)}}
        for row, label in enumerate(chart.labels)
    ]
    return blocks.Table(title=chart.title, columns=[blocks.Column(key="label", label=""), *columns], rows=rows)


def cell(text: str) -> str:
    return one_line(text).replace("\\", "\\\\").replace("|", "\\|")


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def listed(items: Iterable[str], ordered: bool = False) -> str:
    return "\n".join(f"{f'{number}.' if ordered else '-'} {one_line(each)}" for number, each in enumerate(items, 1))


def pairs(items: Sequence[tuple[str, str]]) -> str:
    return listed(colon(label, value) for label, value in items)


def titled(title: str, *parts: str) -> str:
    return "\n\n".join(filter(None, [title and f"**{one_line(title)}**", *parts]))


def absolute(url: str) -> str:
    return f"{settings.PUBLIC_URL}{url}" if url.startswith("/") else url
