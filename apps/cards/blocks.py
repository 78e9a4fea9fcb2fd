"""The one schema that every answer is drawn from. Values are data: the templates escape all of them."""

from datetime import date
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from apps.cards.markdown import harmless
from apps.core.punctuation import colon
from apps.tools.inputs import Input

Format = Literal["text", "date", "count", "number", "money", "percent"]
Cell = str | int | float | None
Day = Annotated[str, AfterValidator(lambda text: date.fromisoformat(text).isoformat())]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Column(Part):
    """How one key of a row is shown. `percent` values are fractions; `signed` ones are changes."""

    key: str
    label: str
    format: Format = "text"
    currency: str = ""
    signed: bool = False
    # It holds sentences, which need more room than names.
    wide: bool = False


class Question(Part):
    """Something to click that asks `ask`, as a follow-up to the variable `about` when there is one."""

    label: str
    ask: str
    about: str = ""


class Text(Part):
    type: Literal["text"] = "text"
    text: str
    tone: Literal["plain", "heading", "note", "warning"] = "plain"


class Figure(Part):
    label: str
    value: Cell
    format: Format = "number"
    currency: str = ""
    previous: int | float | None = None
    change_rate: float | None = None
    # Which way is good news; None when neither is, as with spend.
    better: Literal["higher", "lower"] | None = None


class Figures(Part):
    type: Literal["figures"] = "figures"
    items: list[Figure]


class Table(Part):
    type: Literal["table"] = "table"
    title: str = ""
    columns: list[Column]
    rows: list[dict[str, Cell]]
    # Each row has a box, ticked at first, and a download holds the ticked rows.
    tickable: bool = False

    @model_validator(mode="after")
    def keys_differ(self) -> Self:
        if len({column.key for column in self.columns}) < len(self.columns):
            raise ValueError("two columns have the same key")
        return self


class Series(Part):
    label: str
    values: list[int | float | None]
    format: Format = "number"
    currency: str = ""
    axis: Literal["left", "right"] = "left"
    # Draws this series differently from the chart's kind, as with bars under a line.
    kind: Literal["line", "bar"] | None = None


class Chart(Part):
    type: Literal["chart"] = "chart"
    title: str = ""
    # A waterfall's first and last values are levels, and those between them are the changes that lead there.
    kind: Literal["line", "bar", "pie", "waterfall"]
    labels: list[str]
    label_format: Literal["text", "date"] = "text"
    series: list[Series] = Field(min_length=1)
    # Of a waterfall: which way is good news.
    better: Literal["higher", "lower"] | None = None

    @model_validator(mode="after")
    def one_value_a_label(self) -> Self:
        for series in self.series:
            if len(series.values) != len(self.labels):
                raise ValueError(f"{series.label} has {len(series.values)} values for {len(self.labels)} labels")
        if self.kind == "waterfall" and (len(self.labels) < 2 or None in self.series[0].values):
            raise ValueError("a waterfall needs both its levels, and a value for every step")
        return self


class Items(Part):
    type: Literal["list"] = "list"
    title: str = ""
    items: list[str]
    ordered: bool = False
    # It is a part of the answer's text too.
    is_worded: bool = False

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.title, *(f"- {item}" for item in self.items)]))


class Link(Part):
    label: str
    # A path of this site, or an http(s) address: never a script.
    url: str = Field(pattern=r"^(/[^/\\\s]|https?://)\S*$|^/$")


class Links(Part):
    type: Literal["links"] = "links"
    items: list[Link]


class Span(Part):
    """A sentence, or with `cells` a table's row. The first row of a table is its header."""

    text: str = ""
    cells: list[str] = []
    marked: bool = False

    @property
    def is_row(self) -> bool:
        return bool(self.cells)


class Quote(Part):
    """A passage, with the words that answer marked."""

    type: Literal["quote"] = "quote"
    source: Link
    spans: list[Span]

    @property
    def text(self) -> str:
        words = "".join(" | ".join(span.cells) + "\n" if span.cells else span.text for span in self.spans)
        return f"{words.strip()}\n— {self.source.label}"


class Buttons(Part):
    type: Literal["buttons"] = "buttons"
    items: list[Question]


class Chip(Part):
    """One part of how a question was read, with ways to change it."""

    label: str
    value: str
    options: list[Question] = []
    # With `dates` (ISO start and end) it also offers a date picker, which asks "START ~ END" about `about`.
    dates: tuple[Day, Day] | None = None
    about: str = ""


class Chips(Part):
    type: Literal["chips"] = "chips"
    items: list[Chip]


class Sourced(Part):
    """A figure in a model's text, by the places of its characters, and where it came from."""

    start: int
    end: int
    label: str
    step: int | None = None
    # Blank for the answer's own trace.
    trace_id: str = ""
    # Its place in that step's output, or the operation that gives it.
    how: str = ""

    def moved(self, by: int) -> Self:
        return self.model_copy(update={"start": self.start + by, "end": self.end + by})


class Markdown(Part):
    """A model's words."""

    type: Literal["markdown"] = "markdown"
    text: str
    figures: list[Sourced] = []


class Facts(Part):
    """Names and values, shown exactly as they are given."""

    type: Literal["facts"] = "facts"
    title: str = ""
    items: list[tuple[str, str]]

    @property
    def text(self) -> str:
        return "\n".join(colon(label, value) for label, value in self.items)


class Form(Part):
    """A tool that the asker can run."""

    type: Literal["form"] = "form"
    tool: str
    title: str
    description: str = ""
    writes: bool = False
    inputs: list[Input]
    open: bool = False


class Confirm(Part):
    """A write that waits for the asker."""

    type: Literal["confirm"] = "confirm"
    id: UUID
    title: str
    items: list[tuple[str, str]]


class Remark(Part):
    words: str
    label: str
    text: str
    tone: Literal["error", "warning"] = "warning"


class Line(Part):
    spans: list[Span]
    # Shown small beside it.
    notes: list[str] = []
    remarks: list[Remark] = []

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class Lines(Part):
    """Texts to copy one at a time, with words marked and remarks on them."""

    type: Literal["lines"] = "lines"
    title: str = ""
    items: list[Line]

    @property
    def text(self) -> str:
        rows = [self.title] if self.title else []
        for number, line in enumerate(self.items, 1):
            rows += [
                f"{number}. {line.text}",
                *(colon(f"   [{each.words}] {each.label}", each.text) for each in line.remarks),
            ]
        return "\n".join(rows)


Block = Annotated[
    Text
    | Figures
    | Table
    | Chart
    | Items
    | Links
    | Quote
    | Buttons
    | Chips
    | Facts
    | Form
    | Confirm
    | Lines
    | Markdown,
    Field(discriminator="type"),
]


class Card(Part):
    language: str = "en"
    blocks: list[Block] = []

    @property
    def text(self) -> str:
        worded = [
            block
            for block in self.blocks
            if isinstance(block, Text | Quote | Facts | Lines | Markdown)
            or (isinstance(block, Items) and block.is_worded)
        ]
        return "\n".join(harmless(block.text) if isinstance(block, Markdown) else block.text for block in worded)
