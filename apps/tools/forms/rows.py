"""A JSON Schema as rows of controls, one row a field.

A list of rows posts its keys, in order, under its own prefix. A key below the number of fields that were shown stands
for that field; any other is a new row. A row that comes back unchanged gives the very schema that it was drawn from.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from pydantic import JsonValue

from apps.core.punctuation import colon
from apps.tools.checking import Schema, misfits, references_in
from apps.tools.forms.controls import Text
from apps.tools.forms.schemas import BOUNDS, MAX_LEVELS, TYPES, editable, element_of, opened, retype, type_of
from apps.tools.inputs import as_text, plain, value_from, wanted, widget_of

ITEM_TYPES = [(name, label) for name, label in TYPES.items() if name != "array"]
DETAILS = ("filler", "constant", "title", "default", "choices", "pattern", "least", "most", "sent_as")


@dataclass(frozen=True)
class Table:
    """What the rows of one schema share."""

    data: QueryDict | None
    root: Schema
    # Fields that lie deeper are kept without being shown.
    levels: int


@dataclass(frozen=True)
class Shown:
    """What a row is drawn from. By default it is a new one."""

    schema: Any = field(default_factory=lambda: {"type": "string"})
    values: dict[str, Any] = field(default_factory=dict)


class Shape(forms.Form):
    """A type, and the rows of an object or of a list's objects."""

    type = forms.ChoiceField(label=_("Type"), choices=list(TYPES.items()), required=False)
    items = forms.ChoiceField(label=_("Type of its items"), choices=ITEM_TYPES, required=False)

    def __init__(self, table: Table, prefix: str, shown: Shown, level: int = 0) -> None:
        self.table, self.shown, self.level = table, shown, level
        self.list_name, _dash, self.key = prefix.rpartition("-")
        self.edited = editable(shown.schema)
        self.core = opened(self.edited, table.root)
        self.element = element_of(self.core, table.root)
        self.untouched = json.dumps(self.edited)
        self.before: Schema = self.element.get("properties", {})
        self.is_folded = level >= table.levels and bool(self.before)
        super().__init__(table.data, prefix=prefix, auto_id=False, initial=self.values() | shown.values)
        self.rows = [self.row(key, each) for key, each in self.listed()] if self.takes_rows else []

    @property
    def takes_rows(self) -> bool:
        return not self.is_folded and self.level < MAX_LEVELS

    def values(self) -> dict[str, Any]:
        own, items = type_of(self.core), type_of(self.element)
        return {"type": own, "items": "string" if own != "array" else "" if items == "array" else items}

    def members(self) -> list[Shown]:
        required = self.element.get("required", ())
        return [Shown(schema, {"name": name, "required": name in required}) for name, schema in self.before.items()]

    def listed(self) -> list[tuple[str, Shown]]:
        members = {str(place): each for place, each in enumerate(self.members())}
        keys = members if self.table.data is None else dict.fromkeys(self.table.data.getlist(str(self.prefix)))
        return [(key, members.get(key) or Shown()) for key in keys if key.isdecimal()]

    def row(self, key: str, shown: Shown) -> "Row":
        return Row(self.table, f"{self.prefix}-{key}", shown, self.level + 1)

    @cached_property
    def filled(self) -> list["Row"]:
        """Without new rows that were left blank, and those that a change of type has put out of sight."""
        rows = self.rows if type_of(self.element) == "object" else []
        return [row for row in rows if row.shown.values or set(row.changed_data) - {"required"}]

    def clean(self) -> None:
        if self.errors:
            return
        self.apply()
        names = [row.given_name for row in self.filled if row.is_valid()]
        if len(names) < len(self.filled):
            raise forms.ValidationError(_("Mend the fields that are marked."), "rows")
        if twice := [name for name in names if names.count(name) > 1]:
            raise forms.ValidationError(_("“%(name)s” is there twice.") % {"name": twice[0]})
        if self.takes_rows and type_of(self.element) == "object":
            self.hold([row for row in self.filled if row.is_described])

    @cached_property
    def is_retyped(self) -> bool:
        return "type" in self.changed_data or ("items" in self.changed_data and self.cleaned_data["type"] == "array")

    def apply(self) -> None:
        if "type" in self.changed_data:
            retype(self.core, self.cleaned_data["type"])
            self.element = self.core
        if self.is_retyped and self.cleaned_data["type"] == "array":
            self.element = self.core["items"] = {}
            retype(self.element, self.cleaned_data["items"])

    def hold(self, rows: list["Row"]) -> None:
        listed = self.element.get("required", [])
        properties = {row.given_name: row.schema for row in rows}
        required = [row.given_name for row in rows if row.cleaned_data["required"]]
        required += [name for name in listed if name not in self.before and name not in properties]
        if properties or self.before:
            self.element["properties"] = properties
        if set(required) != set(listed):
            self.element["required"] = required

    @property
    def schema(self) -> Any:
        return self.shown.schema if json.dumps(self.edited) == self.untouched else self.edited

    def faults(self) -> Iterator[str]:
        """Its errors and those of its rows, each with the names that lead to it."""
        for name, errors in self.errors.as_data().items():
            label = colon(self.fields[name].label, "") if name in self.fields else ""
            yield from (label + error.messages[0] for error in errors if error.code != "rows")
        for row in self.filled:
            yield from (f"{row['name'].value() or '?'} · {fault}" for fault in row.faults())


class Row(Shape):
    name = Text(label=_("Name"), hint=_("Name"), mono=True)
    required = forms.BooleanField(label=_("Required"), required=False)
    description = Text(label=_("Description"), hint=_("Description"), rows=1)
    title = Text(label=_("Title"))
    choices = Text(label=_("Choices"), hint=_("One on each line"), rows=1)
    default = Text(label=_("Default"), rows=1)
    pattern = Text(label=_("Pattern"), hint=r"^[A-Z]\d+$", mono=True)
    least = Text(label=_("At least"))
    most = Text(label=_("At most"))

    def values(self) -> dict[str, Any]:
        said = self.core | self.edited
        bounds = zip(("least", "most"), BOUNDS.get(type_of(self.core), ()), strict=False)
        return {
            **super().values(),
            **{name: as_text(self.core.get(keyword)) for name, keyword in bounds},
            "title": said.get("title"),
            "description": said.get("description"),
            "default": as_text(said.get("default"), widget_of(plain(self.edited, self.table.root))),
            "choices": "\n".join(as_text(each) for each in self.element.get("enum", ()) if each is not None),
            "pattern": self.element.get("pattern"),
        }

    @property
    def given_name(self) -> str:
        return str(self.cleaned_data["name"] if "name" in self.changed_data else self.initial.get("name", ""))

    @property
    def is_described(self) -> bool:
        """Whether the schema has it."""
        return True

    @property
    def details(self) -> list[forms.BoundField]:
        """The controls that are folded away."""
        return [self[name] for name in DETAILS if name in self.fields]

    @property
    def has_details(self) -> bool:
        return any(self[name].value() for name in ("choices", "default", "pattern", "least", "most"))

    @property
    def is_open(self) -> bool:
        return self.is_bound and any(name in self.fields and name != "name" for name in self.errors)

    def apply(self) -> None:
        if not self.given_name and self.initial.get("name") != "":
            self.add_error("name", _("Give the field a name."))
        super().apply()
        for name in ("title", "description"):
            if name in self.changed_data:
                self.annotate(name, self.cleaned_data[name] or None)
        if self.is_described:
            self.constrain()

    def annotate(self, keyword: str, value: JsonValue) -> None:
        if value is None or self.core is not self.edited:
            self.core.pop(keyword, None)
            self.edited.pop(keyword, None)
        if value is not None:
            self.edited[keyword] = value

    def constrain(self) -> None:
        own, element = type_of(self.core), type_of(self.element)
        if element in ("string", "integer", "number"):
            self.put("choices", self.element, "enum", self.choices_from)
        if element == "string":
            self.put("pattern", self.element, "pattern", pattern_from)
        bound = {"type": own} if own in ("integer", "number") else {"type": "integer", "minimum": 0}
        for name, keyword in zip(("least", "most"), BOUNDS.get(own, ()), strict=False):
            self.put(name, self.core, keyword, lambda text: typed(text, bound))
        if own in BOUNDS and {"least", "most"} & set(self.changed_data):
            least, most = map(self.core.get, BOUNDS[own])
            if least is not None and most is not None and least > most:
                self.add_error("most", _("The range is empty."))
        if not self.errors and (self.is_retyped or "default" in self.changed_data):
            with self.blaming("default"):
                self.annotate("default", self.value_in("default") if self.cleaned_data["default"] else None)

    def put(self, name: str, schema: Schema, keyword: str, read: Callable[[str], JsonValue]) -> None:
        if self.is_retyped or name in self.changed_data:
            with self.blaming(name):
                if text := self.cleaned_data[name]:
                    schema[keyword] = read(text)
                else:
                    schema.pop(keyword, None)

    def choices_from(self, text: str) -> JsonValue:
        lines = dict.fromkeys(filter(None, map(str.strip, text.split("\n"))))
        nothing: list[JsonValue] = [None] if None in self.element.get("enum", ()) else []
        return [typed(line, {"type": type_of(self.element)}) for line in lines] + nothing

    def value_in(self, name: str) -> JsonValue:
        return typed(self.cleaned_data[name], plain(self.edited, self.table.root))

    @contextmanager
    def blaming(self, name: str) -> Iterator[None]:
        try:
            yield
        except forms.ValidationError as error:
            self.add_error(name, error)


def typed(text: str, schema: Schema) -> JsonValue:
    try:
        value = value_from(text, schema)
    except ValueError:
        facts = {"text": text[:40], "wanted": wanted(schema)}
        raise forms.ValidationError(_("“%(text)s” is not %(wanted)s.") % facts) from None
    # Apart from its whole schema, a reference leads nowhere.
    if not any(references_in(schema)) and (causes := misfits(value, schema)):
        raise forms.ValidationError(causes)
    return value


def pattern_from(text: str) -> str:
    try:
        return re.compile(text).pattern
    except (re.error, OverflowError, RecursionError) as error:
        raise forms.ValidationError(_("This is not a regular expression: %(cause)s") % {"cause": error}) from None
