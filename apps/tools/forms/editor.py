"""The two ways to edit a definition, and what is saved beside it."""

import json
from collections.abc import Iterator
from copy import deepcopy
from functools import cached_property
from typing import Any, get_args

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from apps.core.errors import Problem
from apps.core.text import read_json
from apps.core.yamls import parse_yaml
from apps.tools.agents import CONTROLLER
from apps.tools.credentials import MAX_SECRET
from apps.tools.definition import MAX_DESCRIPTION, Definition, Http, Method, Rpc, define
from apps.tools.forms.arguments import Argument, Parameters
from apps.tools.forms.controls import Pairs, Text, faults_of, loose_text, loose_value, split_tags
from apps.tools.forms.rows import Row, Shape, Shown, Table
from apps.tools.forms.schemas import levels_that_fit
from apps.tools.playground import FIRST_CODE

Content = dict[str, Any]

BODIES = {"json": "JSON", "form": _("Form fields"), "multipart": _("Multipart form"), "text": _("Plain text")}
AUTHS = {
    "none": _("No credential"),
    "key": _("API key"),
    "bearer": _("Bearer token"),
    "basic": _("Basic authentication"),
}
EFFECTS = {"unknown": _("Automatic"), "false": _("It only reads"), "true": _("It writes: ask before each call")}
# Where each control's value lies in a definition.
PATHS = {
    **{name: (name,) for name in ("label", "description", "writes", "code", "calls")},
    **{name: ("remote", name) for name in ("url", "headers")},
    **{name: ("http", name) for name in ("method", "body")},
    "procedure": ("rpc", "method"),
    "by_position": ("rpc", "by_position"),
    "remote_tool": ("mcp", "tool"),
    **{f"auth_{name}": ("auth", name) for name in ("type", "where", "name", "username")},
    **{name: ("response", name) for name in ("ok_path", "ok_value", "error_path", "root")},
    "mapping": ("response", "fields"),
    **{name: ("limits", name) for name in ("seconds", "retries", "kilobytes", "calls_a_minute")},
}
NOT_OF_CODE = ("writes", "retries", "auth_type", "auth_where", "auth_name", "auth_username")


def blank(kind: str) -> Content:
    """What the form of a new tool starts from. It is not yet a valid definition."""
    parts: dict[str, Any] = {
        "http": {"http": Http.model_construct(url="")},
        "rpc": {"rpc": Rpc.model_construct(url="", method="")},
        "python": {"code": FIRST_CODE},
    }
    return Definition.model_construct(kind=kind, **parts[kind]).dump()  # type: ignore[arg-type]


def same(one: Content, other: Content) -> bool:
    """As text, since the order of fields counts."""
    return json.dumps(one) == json.dumps(other)


class Names(forms.MultipleChoiceField):
    """The gate, not the form, says which of them are not published."""

    def valid_value(self, value: str) -> bool:
        return True


class DefinitionForm(forms.Form):
    """It carries the definition that it was drawn from, and gives that with the changes that were typed."""

    label = Text(label=_("Label"), max_length=100, help_text=_("What askers see while it runs."))
    description = Text(
        label=_("Description"),
        rows=2,
        max_length=MAX_DESCRIPTION,
        help_text=_("What it does, and when to use it. The assistant chooses tools by this and by their samples."),
    )
    method = forms.ChoiceField(label=_("Method"), choices=[(each, each) for each in get_args(Method)])
    url = Text(label=_("Address"), required=True, mono=True, hint="https://erp.example.com/stock/{sku}")
    procedure = Text(label=_("Method"), required=True, mono=True, hint="stock.get")
    remote_tool = Text(label=_("Its name on the server"), required=True, mono=True)
    by_position = forms.BooleanField(label=_("Send the values as a list, in the fields' order"), required=False)
    body = forms.ChoiceField(label=_("Request body"), choices=list(BODIES.items()))
    headers = Pairs(label=_("Fixed headers"), rows=2, mono=True, hint="Accept-Language: zh-CN")
    code = Text(label=_("Code"), required=True, rows=14, mono=True, strip=False)
    calls = Names(label=_("Tools that the code may call"), required=False)
    writes = forms.NullBooleanField(label=_("Effect"), widget=forms.NullBooleanSelect())
    writes.widget.choices = list(EFFECTS.items())
    auth_type = forms.ChoiceField(label=_("Credential"), choices=list(AUTHS.items()))
    auth_where = forms.ChoiceField(
        label=_("Sent in"), choices=[("header", _("Request header")), ("query", _("Query string"))]
    )
    auth_name = Text(label=_("Sent under the name"), mono=True)
    auth_username = Text(label=_("User name"))
    root = Text(label=_("Keep only this part"), mono=True, hint="data.items")
    mapping = Pairs(
        label=_("Pick and rename fields"),
        rows=2,
        mono=True,
        hint="stock: inventory.available",
        help_text=_("On each line, the output's name for a field and its path in that part."),
    )
    ok_path = Text(label=_("Field that reports success"), mono=True, hint="code")
    ok_value = Text(label=_("Its value on success"), mono=True, hint="0")
    error_path = Text(label=_("Field that explains a failure"), mono=True, hint="message")
    seconds = forms.FloatField(label=_("Time limit (seconds)"), min_value=0.1, max_value=120)
    retries = forms.IntegerField(label=_("Retries of a read"), min_value=0, max_value=5)
    kilobytes = forms.IntegerField(label=_("Largest answer (KB)"), min_value=1, max_value=10240)
    calls_a_minute = forms.IntegerField(label=_("Calls a minute"), min_value=1, max_value=100_000)

    def __init__(self, base: Content, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.base, self.kind = base, base["kind"]
        unused = NOT_OF_CODE if self.kind == "python" else ("code", "calls")
        for name, (*_part, key) in PATHS.items():
            if name not in unused and (part := self.part(base, name)):
                self.initial[name] = part[key]
            else:
                del self.fields[name]
        self.initial["ok_value"] = loose_text(self.initial["ok_value"])
        self.input = Parameters(data, base)
        self.output = Shape(
            Table(data, base["output"], levels_that_fit(base["output"])), "output", Shown(base["output"])
        )

    @classmethod
    def posted(cls, data: QueryDict, start: Content) -> "DefinitionForm":
        try:
            carried = read_json(data.get("base", "null"))
        except ValueError:
            raise Problem(_("This page has expired. Reload it and try again.")) from None
        return cls(define(carried).dump() if isinstance(carried, dict) and not same(carried, start) else start, data)

    def part(self, content: Content, name: str) -> Any:
        *above, _key = PATHS[name]
        return content.get(self.kind if above == ["remote"] else above[0]) if above else content

    @property
    def carried(self) -> str:
        return json.dumps(self.base, ensure_ascii=False)

    @cached_property
    def new_rows(self) -> dict[str, Row]:
        """For the page's script to copy."""
        table = Table(None, {}, 0)
        return {each.__name__: each(table, "__list__-__key__", Shown(), 1) for each in (Argument, Row)}

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.input.is_valid(), self.output.is_valid()])

    def is_readable(self) -> bool:
        """Valid, but for texts that are still blank."""
        for field in self.fields.values():
            field.required = field.required and not isinstance(field, Text)
        return self.is_valid()

    def faults(self) -> Iterator[str]:
        yield from faults_of(self)
        for label, shape in ((_("Input"), self.input), (_("Output"), self.output)):
            yield from (f"{label} · {fault}" for fault in shape.faults())

    def clean_ok_value(self) -> object:
        return loose_value(self.cleaned_data["ok_value"])

    def clean_auth_name(self) -> str:
        return str(self.cleaned_data["auth_name"] or self.initial["auth_name"])

    def content(self) -> Content:
        content = deepcopy(self.base)
        for name in self.changed_data:
            self.part(content, name)[PATHS[name][-1]] = self.cleaned_data[name]
        self.input.put_in(content)
        content["output"] = self.output.schema
        return content


class YamlForm(forms.Form):
    yaml = Text(label="YAML", required=True, rows=20, mono=True, strip=False)

    def faults(self) -> Iterator[str]:
        return faults_of(self)

    def content(self) -> Content:
        if not isinstance(content := parse_yaml(self.cleaned_data["yaml"]), dict):
            raise Problem(_("Write the definition as names and values, such as “kind: http”."))
        return content


class Saving(forms.Form):
    # The browser keeps it when the form is drawn again, so it is never sent back.
    secret = forms.CharField(
        label=_("Key, token or password"),
        required=False,
        max_length=MAX_SECRET,
        widget=forms.PasswordInput({"autocomplete": "new-password", "hx-preserve": "true"}),
    )


class VersionForm(Saving):
    note = Text(label=_("What changed"), hint=_("What changed"), max_length=200)
    based_on = forms.IntegerField(widget=forms.HiddenInput)


class NewToolForm(Saving):
    name = Text(
        label=_("Name"), required=True, mono=True, hint="check_stock", help_text=_("It cannot be changed later.")
    )
    samples = Text(
        label=_("Questions that it should answer"),
        rows=3,
        hint=_("One on each line"),
        help_text=_("A few, in the words of your advertisers. You can add more at any time."),
    )
    offer = forms.BooleanField(label=_("Offer it to chat once it is published"), required=False, initial=True)
    tags = Text(label=_("Tags"), help_text=_("Separated by commas."))

    @property
    def all_tags(self) -> list[str]:
        return [*([CONTROLLER] if self.cleaned_data["offer"] else []), *split_tags(self.cleaned_data["tags"])]
