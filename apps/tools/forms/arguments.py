"""The rows of a tool's input, which also say who fills a value in and where it is sent."""

from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from pydantic import JsonValue

from apps.tools.checking import Schema
from apps.tools.context import VARIABLES
from apps.tools.forms.controls import Text
from apps.tools.forms.rows import Row, Shape, Shown, Table
from apps.tools.forms.schemas import levels_that_fit
from apps.tools.inputs import as_text

CONSTANT = "constant"
FILLERS = [("", _("The caller")), (CONSTANT, _("A constant")), (_("Context variable"), list(VARIABLES.items()))]
PLACES = {
    "": _("Usual place"),
    "path": _("URL path"),
    "query": _("Query string"),
    "header": _("Request header"),
    "cookie": "Cookie",
    "body": _("Request body"),
    "whole_body": _("The whole body"),
}
JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", dict: "object"}


class Argument(Row):
    filler = forms.ChoiceField(label=_("Filled in by"), choices=FILLERS, required=False)
    constant = Text(label=_("Value"), rows=1)
    where = forms.ChoiceField(label=_("Sent in"), choices=list(PLACES.items()), required=False)
    sent_as = Text(label=_("Sent under the name"), mono=True)

    def __init__(self, table: Table, prefix: str, shown: Shown, level: int = 1) -> None:
        super().__init__(table, prefix, shown, level)
        self.value: JsonValue = shown.values.get("value")

    @property
    def is_described(self) -> bool:
        return not self.cleaned_data["filler"]

    @property
    def is_open(self) -> bool:
        return super().is_open or bool(self["filler"].value())

    def apply(self) -> None:
        super().apply()
        is_new_value = self.is_retyped or {"constant", "filler"} & set(self.changed_data)
        if self.cleaned_data["filler"] == CONSTANT and is_new_value:
            with self.blaming("constant"):
                self.value = self.value_in("constant")
        if self.cleaned_data["sent_as"] and not self.cleaned_data["where"]:
            self.add_error("sent_as", _("Also choose where it is sent."))

    def place(self, before: dict[str, Any] | None) -> dict[str, Any] | None:
        """How a list or an object is spelt is kept for as long as it goes to the same place."""
        if not self.cleaned_data["where"]:
            return None
        kept = before if before and "where" not in self.changed_data else {}
        return {**kept, "where": self.cleaned_data["where"], "name": self.cleaned_data["sent_as"]}


class Parameters(Shape):
    type = items = None  # type: ignore[assignment]

    def __init__(self, data: QueryDict | None, content: dict[str, Any]) -> None:
        self.content = content
        self.places = content["http"]["places"] if content["http"] else {}
        schema = content["parameters"]
        super().__init__(Table(data, schema, levels_that_fit(schema)), "input", Shown(schema))

    def members(self) -> list[Shown]:
        members = super().members()
        members += [Shown(values={"name": name, "filler": each}) for name, each in self.content["context"].items()]
        for name, value in self.content["constants"].items():
            schema: Schema = {"type": JSON_TYPES[type(value)]} if type(value) in JSON_TYPES else {}
            members.append(
                Shown(schema, {"name": name, "filler": CONSTANT, "constant": as_text(value), "value": value})
            )
        for each in members:
            if place := self.places.get(each.values["name"]):
                each.values.update(where=place["where"], sent_as=place["name"])
        return members

    def row(self, key: str, shown: Shown) -> Argument:
        return Argument(self.table, f"{self.prefix}-{key}", shown)

    @property
    def arguments(self) -> list[Argument]:
        return cast(list[Argument], self.filled)

    def put_in(self, content: dict[str, Any]) -> None:
        if self.is_folded:
            return
        fillers = {row: row.cleaned_data["filler"] for row in self.arguments if not row.is_described}
        content["parameters"] = self.schema
        content["context"] = {row.given_name: filler for row, filler in fillers.items() if filler != CONSTANT}
        content["constants"] = {row.given_name: row.value for row, filler in fillers.items() if filler == CONSTANT}
        if content["http"]:
            content["http"]["places"] = self.new_places()

    def new_places(self) -> dict[str, Any]:
        """In their old order, so that an unchanged form saves the same text."""
        had_rows = {*self.before, *self.content["context"], *self.content["constants"]}
        places = {name: None if name in had_rows else place for name, place in self.places.items()}
        places |= {row.given_name: row.place(self.places.get(row.initial.get("name"))) for row in self.arguments}
        return {name: place for name, place in places.items() if place}
