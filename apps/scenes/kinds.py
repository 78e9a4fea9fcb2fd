"""The kinds of scene. Each brings what to tell the coder, the schema that a card must fit, and its checks."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Annotated, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from pydantic import BaseModel, Field, JsonValue, ValidationError, create_model

from apps.cards.blocks import (
    Block,
    Chart,
    Column,
    Facts,
    Figure,
    Figures,
    Items,
    Link,
    Links,
    Part,
    Series,
    Table,
    Text,
)
from apps.cards.default import COLUMNS, ROWS
from apps.core.errors import Problem
from apps.core.punctuation import colon, semicolons
from apps.core.text import localised
from apps.tools.checking import CAUSES_SHOWN, Schema, misfits, shortened

MAX_BLOCKS = 12
LARGEST = 1e100
# These only show things. A form, a confirmation, a button or a sourced figure would speak for the platform.
DISPLAYS: tuple[type[Part], ...] = (Text, Figures, Table, Chart, Items, Facts, Links)


class Misfit(Problem):
    """A card is not what its scene promises."""


@dataclass(frozen=True)
class Kind:
    name: str
    label: StrOrPromise
    summary: StrOrPromise
    # For the coder, in English.
    prompt: str
    # The blocks that a card may hold beside text. None for a scene with a schema of its own.
    shows: tuple[type[Part], ...] | None

    @property
    def is_drawn(self) -> bool:
        """Chat can draw its cards, which are `{"blocks": [...]}`."""
        return self.shows is not None

    @cached_property
    def model(self) -> type[BaseModel]:
        either: Any = reduce(or_, dict.fromkeys([Text, *(self.shows or ()), Links]))
        block: Any = Annotated[either, Field(discriminator="type")]
        return create_model("Card", __base__=Part, blocks=(list[block], Field(min_length=1, max_length=MAX_BLOCKS)))

    @cached_property
    def schema(self) -> Schema:
        return self.model.model_json_schema() if self.is_drawn else {}

    def fitted(self, card: JsonValue, own_schema: Schema) -> list[Block]:
        """The card's blocks, if it has any. Raises `Misfit`."""
        if not self.is_drawn:
            if misfit := misfits(card, own_schema):
                raise Misfit(misfit)
            return []
        try:
            blocks: list[Block] = dict(self.model.model_validate(card))["blocks"]
        except ValidationError as error:
            causes = [colon(".".join(map(str, each["loc"])) or "card", each["msg"]) for each in error.errors()]
            raise Misfit(semicolons(map(shortened, causes[:CAUSES_SHOWN]))) from None
        for block in blocks:
            check_block(block)
        return blocks


def localise(block: Block) -> None:
    """A transform does not know its reader, so it may word a label, a title or a note as "花费 / Spend"."""
    match block:
        case Text(tone="note"):
            block.text = localised(block.text)
        case Facts():
            block.items = [(localised(label), value) for label, value in block.items]
        case Figures() | Links():
            _localise_labels(block.items)
        case Table():
            _localise_labels(block.columns)
        case Chart():
            _localise_labels(block.series)
    if isinstance(block, Table | Chart | Items | Facts):
        block.title = localised(block.title)


def _localise_labels(parts: Iterable[Figure | Link | Column | Series]) -> None:
    for part in parts:
        part.label = localised(part.label)


def check_block(block: Block) -> None:
    """What the schema cannot say."""
    match block:
        case Table() if len(block.rows) > ROWS or not 0 < len(block.columns) <= COLUMNS:
            message = _("A table has 1 to %(columns)d columns and at most %(rows)d rows.")
            raise Misfit(message % {"columns": COLUMNS, "rows": ROWS})
        case Table() if block.rows:
            held = {key for row in block.rows for key in row}
            if absent := [column.key for column in block.columns if column.key not in held]:
                raise Misfit(_("No row has the key of the column %(key)s.") % {"key": absent[0]})
        case Chart() if len(block.labels) > ROWS or len(block.series) > COLUMNS:
            message = _("A chart has at most %(series)d series and %(labels)d labels.")
            raise Misfit(message % {"series": COLUMNS, "labels": ROWS})
        case Chart() if any(abs(value or 0) > LARGEST for series in block.series for value in series.values):
            raise Misfit(_("A value is too large to be drawn."))
        case Figures() | Items() | Facts() | Links() if not 0 < len(block.items) <= ROWS:
            message = _("A %(type)s block has 1 to %(count)d items. With nothing to show, say so in a text block.")
            raise Misfit(message % {"type": block.type, "count": ROWS})


BLOCKS = (
    'Return {"blocks": [...]}. Every block is a dict with a "type". '
    '{"type": "text", "text": ..., "tone": "plain" | "heading" | "note" | "warning"} is a paragraph: when there is '
    'nothing to show, return one that says so. {"type": "links", "items": [{"label": ..., "url": ...}]} takes '
    'http(s) addresses. A "format" is "text", "date", "count", "number", "money" (with a "currency" such as "CNY") or '
    '"percent" (of a fraction). Give numbers as numbers, unrounded, and None for a value that is absent. '
    "Never invent a figure."
)
FIGURES = (
    '{"type": "figures", "items": [{"label": ..., "value": ..., "format": ...}]} is a row of tiles. A tile may add '
    '"previous", "change_rate" (a fraction) and "better" ("higher" or "lower").'
)
TABLE = (
    '{"type": "table", "title": ..., "columns": [{"key": ..., "label": ..., "format": ...}], "rows": [{key: value}]} '
    f"is a table of at most {COLUMNS} columns and {ROWS} rows. A cell is a string, a number or None."
)
CHART = (
    '{"type": "chart", "title": ..., "kind": "line" | "bar" | "pie", "labels": [strings], "label_format": "text" | '
    '"date", "series": [{"label": ..., "values": [numbers], "format": ...}]} is a chart, with one value a label.'
)
DETAIL = (
    '{"type": "facts", "title": ..., "items": [[name, value]]} shows one thing, and {"type": "list", "title": ..., '
    '"items": [...], "ordered": False} several. Their names, values and items are all strings.'
)

OWN = "own"
KINDS = {
    kind.name: kind
    for kind in (
        Kind(
            "figures",
            gettext_lazy("Key figures"),
            gettext_lazy("A few numbers as tiles, with their changes"),
            f"Show the few figures that matter most. {BLOCKS} {FIGURES}",
            (Figures,),
        ),
        Kind(
            "table",
            gettext_lazy("Table"),
            gettext_lazy("Rows that can be sorted and downloaded"),
            f"Show the records as a table, the naming column first. {BLOCKS} {TABLE}",
            (Table,),
        ),
        Kind(
            "chart",
            gettext_lazy("Chart"),
            gettext_lazy("A trend, a ranking or shares of a whole"),
            f"Show a chart: a line over days, bars to compare, a pie for parts of a whole. {BLOCKS} {CHART}",
            (Chart,),
        ),
        Kind(
            "detail",
            gettext_lazy("List or detail"),
            gettext_lazy("The facts about one thing, or a short list"),
            f"Show the details of one thing, or a short list. {BLOCKS} {DETAIL}",
            (Facts, Items),
        ),
        Kind(
            "free",
            gettext_lazy("Free card"),
            gettext_lazy("Any mix of figures, tables, charts and lists"),
            f"Compose a card of at most {MAX_BLOCKS} blocks. {BLOCKS} {FIGURES} {TABLE} {CHART} {DETAIL}",
            DISPLAYS,
        ),
        Kind(
            OWN,
            gettext_lazy("A schema of its own"),
            gettext_lazy("JSON for another front end, through the API"),
            "Return a JSON value that fits the target schema, whatever the input lacks. Never invent a figure.",
            None,
        ),
    )
}


def kind_choices() -> list[tuple[str, StrOrPromise]]:
    return [(kind.name, kind.label) for kind in KINDS.values()]
