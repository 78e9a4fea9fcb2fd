"""The editor's fields. Each shows one value of a draft as text, and writes it back only if that text was changed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from apps.stories.console.drafts import Draft, Path, mapping, place, put
from apps.tools.checking import Schema
from apps.tools.forms.controls import loose_text, loose_value
from apps.tools.inputs import as_text, value_from, widget_of
from apps.tools.references import path_of, reference

Choices = Sequence[tuple[str, str]]
# What a value may refer to: a heading, and the paths under it.
Sources = Sequence[tuple[str, Sequence[str]]]

# What a value's drop-down sends: a path or one of the schema's choices after its mark, or one of these alone.
PATH, CHOICE, FIELDS = "@", "=", "{}"


def tidy(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text).strip()


@dataclass
class Control:
    """A line of text. Some kinds have a second input, which is named `PLACE:2`."""

    widget: ClassVar[str] = "text"

    path: Path
    label: str
    value: Any
    help: str = ""
    mono: bool = False
    errors: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return place(self.path)

    @property
    def text(self) -> str:
        return as_text(self.value)

    @property
    def second(self) -> str:
        return ""

    def parse(self, text: str, second: str) -> Any:
        return text or None

    def write(self, data: Mapping[str, str], draft: Draft) -> None:
        typed = tidy(data.get(self.place, self.text)), tidy(data.get(f"{self.place}:2", self.second))
        if typed != (tidy(self.text), tidy(self.second)):
            put(draft, self.path, self.parse(*typed))


class Loose(Control):
    """`0` is a number, and `"0"` is text."""

    @property
    def text(self) -> str:
        return loose_text(self.value)

    def parse(self, text: str, second: str) -> Any:
        return loose_value(text)


class Lines(Control):
    widget = "lines"

    @property
    def text(self) -> str:
        return as_text(self.value, "list")

    def parse(self, text: str, second: str) -> Any:
        return [line.strip() for line in text.split("\n") if line.strip()] or None


class Words(Control):
    """One text, or Chinese with English beside it."""

    widget = "words"

    @property
    def text(self) -> str:
        return as_text(self.value.get("zh") if isinstance(self.value, dict) else self.value)

    @property
    def second(self) -> str:
        return as_text(mapping(self.value).get("en"))

    def parse(self, text: str, second: str) -> Any:
        return {"zh": text, "en": second} if second else text or None


@dataclass
class Choice(Control):
    widget = "choice"

    choices: Choices = ()
    # The fields beside it depend on it.
    redraws: bool = False

    @property
    def options(self) -> Choices:
        """A value that is not on offer, such as a tool that has gone, is still shown."""
        return self.choices if self.text in dict(self.choices) else [(self.text, self.text or "—"), *self.choices]


class Flag(Choice):
    def parse(self, text: str, second: str) -> Any:
        return text == "true"


@dataclass
class Source(Control):
    """The path of a slot or an output, as text."""

    widget = "value"
    takes_fixed: ClassVar[bool] = False

    sources: Sources = ()

    @property
    def target(self) -> str | None:
        return as_text(self.value)

    @property
    def is_offered(self) -> bool:
        return any(self.target in paths for _heading, paths in self.sources)

    @property
    def text(self) -> str:
        return "" if self.is_offered else self.target or ""

    @property
    def second(self) -> str:
        return f"{PATH}{self.target}" if self.is_offered else PATH

    def parse(self, text: str, second: str) -> Any:
        return second.removeprefix(PATH) or text or None


@dataclass
class Value(Source):
    """A fixed value of the schema's type, or a reference."""

    takes_fixed = True

    schema: Schema = field(default_factory=dict)
    required: bool = False
    # Of an object that is given field by field.
    parts: list["Value"] = field(default_factory=list)

    @property
    def target(self) -> str | None:
        return path_of(self.value)

    @property
    def choices(self) -> Choices:
        values = [True, False] if widget_of(self.schema) == "boolean" else self.schema.get("enum", ())
        return [(CHOICE + loose_text(each), as_text(each)) for each in values if each is not None]

    @property
    def has_fields(self) -> bool:
        return bool(self.schema.get("properties"))

    @property
    def is_by_field(self) -> bool:
        return self.has_fields and isinstance(self.value, dict) and self.target is None

    @property
    def is_typed(self) -> bool:
        """Otherwise the schema's own field could not hold the value, and it is shown as JSON."""
        return widget_of(self.schema) != "json" and (self.value is None or self.typed(self.as_typed) == self.value)

    @property
    def as_typed(self) -> str:
        return as_text(self.value, widget_of(self.schema))

    @property
    def hint(self) -> str:
        items = self.schema.get("items") if widget_of(self.schema) == "list" else None
        return ", ".join(map(as_text, mapping(items).get("enum", ()))) or as_text(self.schema.get("default") or None)

    @property
    def text(self) -> str:
        if self.target is not None:
            return super().text
        return "" if self.second else self.as_typed if self.is_typed else loose_text(self.value)

    @property
    def second(self) -> str:
        if self.target is not None:
            return super().second
        chosen = CHOICE + loose_text(self.value)
        return FIELDS if self.is_by_field else chosen if chosen in dict(self.choices) else ""

    def typed(self, text: str) -> Any:
        """What is not of the type stays as text, for the check to point at."""
        try:
            return value_from(text, self.schema)
        except ValueError:
            return text

    def parse(self, text: str, second: str) -> Any:
        if second.startswith(PATH):
            return reference(super().parse(text, second) or "")
        if second.startswith(CHOICE):
            return loose_value(second.removeprefix(CHOICE))
        if second == FIELDS:
            return self.value if self.is_by_field else {}
        is_typed = self.is_typed or (self.target is not None and widget_of(self.schema) != "json")
        return self.typed(text) if text and is_typed else loose_value(text)

    def write(self, data: Mapping[str, str], draft: Draft) -> None:
        for part in self.parts:
            part.write(data, draft)
        super().write(data, draft)
