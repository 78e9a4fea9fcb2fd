"""Form fields that know when a value came back as it was shown, whatever the browser did to its white space."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.punctuation import colon
from apps.core.text import read_json


class Text(forms.CharField):
    """With `rows` it takes several lines."""

    def __init__(self, rows: int = 0, hint: object = "", mono: bool = False, **options: Any) -> None:
        attrs = {"placeholder": hint or False, "autocomplete": "off"}
        attrs |= {"class": "mono", "spellcheck": "false"} if mono else {}
        self.line_break = "\n" if rows else ""
        widget = forms.Textarea({**attrs, "rows": rows}) if rows else forms.TextInput(attrs)
        super().__init__(**{"required": False, "widget": widget, **options})

    def to_python(self, value: Any) -> Any:
        return re.sub(r"\r\n?|\n", self.line_break, super().to_python(value) or "")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(Text.to_python(self, self.prepare_value(initial)) != Text.to_python(self, data))


class Pairs(Text):
    """A mapping, as `name: value` on each line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(f"{name}: {each}" for name, each in value.items()) if isinstance(value, dict) else value

    def to_python(self, value: Any) -> Any:
        pairs = {}
        for line in filter(str.strip, super().to_python(value).split("\n")):
            if not (pair := re.fullmatch("([^:：]+)[:：](.*)", line.strip())):
                raise forms.ValidationError(_("Write “%(line)s” as name: value.") % {"line": line[:60]})
            if (name := pair[1].strip()) in pairs:
                raise forms.ValidationError(_("“%(name)s” is there twice.") % {"name": name})
            pairs[name] = pair[2].strip()
        return pairs


def loose_value(text: str) -> JsonValue:
    """`0` is a number, `"0"` is text, and so is `ok`."""
    try:
        value: JsonValue = read_json(text)
    except ValueError:
        return text or None
    return value


def loose_text(value: JsonValue) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) and loose_value(value) == value else json.dumps(value, ensure_ascii=False)


def split_tags(text: str) -> list[str]:
    return re.split("[,，]", text)


def faults_of(form: forms.Form) -> Iterator[str]:
    """For where the form itself is not drawn again."""
    for each in form:
        yield from (colon(each.label, error) for error in each.errors)
