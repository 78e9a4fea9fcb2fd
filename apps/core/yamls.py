"""YAML that people upload, read as the JSON that it stands for, and YAML for them to read.

PyYAML's own loaders follow YAML 1.1, where `no` is false, `2026-01-01` a date and `010` eight, and they recurse. So
values are built here from its parser's events.
"""

import math
import re
from collections.abc import Iterator
from typing import Any

import yaml
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core.errors import Problem, TooLarge
from apps.core.tables.encoding import encoding_of
from apps.core.text import MAX_DEPTH, depth_of, read_json, storable

# How many characters aliases may add to a file, where each value counts for some more.
MAX_REPEATED, VALUE_SIZE = 3_000_000, 20
WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
NUMBER = re.compile(r"[-+]?(?:(?:0|[1-9]\d{0,99})(\.\d*)?|(\.\d+))([eE][-+]?\d+)?\Z", re.ASCII)
# Control characters, what YAML takes for a line break, and a tab where a block's indentation is looked for.
NEEDS_ESCAPES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|^\t")
TAG = "tag:yaml.org,2002:"
UNTYPED = (None, *(TAG + name for name in ("null", "bool", "int", "float")))


def read_yaml(data: bytes) -> JsonValue:
    """One document of YAML or JSON. Keys are text. The caller limits the size of `data`."""
    if not (encoding := encoding_of(data)):
        raise Problem(_("This file is not text in UTF-8, UTF-16 or GBK."))
    return parse_yaml(data.decode(encoding))


def parse_yaml(text: str) -> JsonValue:
    text = text.removeprefix("\ufeff")
    try:
        # JSON may hold what YAML refuses: tabs, long keys, and emoji escaped as two halves.
        value: JsonValue = read_json(text)
    except ValueError:
        try:
            value = Reader(text).document()
        except yaml.MarkedYAMLError as error:
            raise unreadable(error.problem_mark, cause_of(error, text)) from None
        except yaml.YAMLError:
            raise Problem(_("This is not YAML or JSON: it holds control characters.")) from None
    return value


def cause_of(error: Any, text: str) -> str:
    if text[error.problem_mark.index :].startswith("\t"):
        return _("indent with spaces, not tabs")
    return " ".join(filter(None, (error.context, error.problem)))


def unreadable(mark: Any, cause: str) -> Problem:
    facts = {"line": mark.line + 1, "cause": cause}
    return Problem(_("This is not YAML or JSON. Line %(line)d: %(cause)s") % facts)


class Reader:
    def __init__(self, text: str) -> None:
        self.events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
        self.anchors: dict[str, tuple[JsonValue, int]] = {}
        self.size = self.repeated = 0

    def document(self) -> JsonValue:
        values: list[JsonValue] = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self.value(event, 0)) is not None:
                if values:
                    raise unreadable(event.start_mark, _("a second document begins here"))
                values.append(value)
        return values[0] if values else None

    def value(self, event: Any, depth: int) -> JsonValue:
        check_depth(depth)
        if isinstance(event, yaml.AliasEvent):
            return self.aliased(event, depth)
        before, value = self.size, None
        self.size += VALUE_SIZE
        if isinstance(event, yaml.ScalarEvent):
            self.size += len(event.value)
            value = scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(each, depth + 1) for each in self.members()]
        else:
            value = self.mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - before
        return value

    def members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, depth: int) -> dict[str, JsonValue]:
        own: dict[str, JsonValue] = {}
        merged: dict[str, JsonValue] = {}
        for event in self.members():
            key = self.value(event, depth)
            if isinstance(event, yaml.ScalarEvent):
                key = storable(event.value)
            if not isinstance(key, str):
                raise unreadable(event.start_mark, _("a key must be text. Put {braces} in quotes"))
            value = self.value(next(self.events), depth)
            parts = value if isinstance(value, list) else [value]
            if key == "<<" and not getattr(event, "style", "") and all(isinstance(each, dict) for each in parts):
                merged = {name: each for part in parts[::-1] for name, each in part.items()}  # type: ignore[union-attr]
            elif own.setdefault(key, value) != value:
                raise unreadable(event.start_mark, _("“%(key)s” is given twice") % {"key": key[:80]})
        return merged | own

    def aliased(self, event: yaml.AliasEvent, depth: int) -> JsonValue:
        if event.anchor not in self.anchors:
            raise unreadable(event.start_mark, _("an alias must come after the whole of what it repeats"))
        value, size = self.anchors[event.anchor]
        self.size += size
        self.repeated += size
        if self.repeated > MAX_REPEATED:
            raise TooLarge(_("This file's aliases repeat too much."))
        check_depth(depth + depth_of(value))
        return copied(value)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise TooLarge(_("This file is nested too deeply."))


def copied(value: JsonValue) -> JsonValue:
    """Unlike `deepcopy`, it leaves no part shared, so a caller may change any."""
    if isinstance(value, dict):
        return {key: copied(each) for key, each in value.items()}
    return [copied(each) for each in value] if isinstance(value, list) else value


def scalar(event: yaml.ScalarEvent) -> JsonValue:
    text = event.value
    if not event.style and event.tag in UNTYPED:
        if text.lower() in WORDS and text in (text.lower(), text.upper(), text.title()):
            return WORDS[text.lower()]
        if number := NUMBER.match(text):
            if not any(number.groups()):
                return int(text)
            if math.isfinite(float(text)):
                return float(text)
    return storable(text)


class Writer(yaml.SafeDumper):
    """It quotes whatever either version of YAML would not read as text, and keeps the lines of code as lines."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = '"' if NEEDS_ESCAPES.search(data) else "|" if "\n" in data else None
        return self.represent_scalar(TAG + "str", data, style)

    def analyze_scalar(self, scalar: str) -> Any:
        """PyYAML would put a whole program on one line for a tab, or for a space at the end of a line."""
        analysis = super().analyze_scalar(scalar)
        analysis.allow_block = True
        return analysis


Writer.add_representer(str, Writer.represent_str)
Writer.add_implicit_resolver(TAG + "float", NUMBER, list("+-.0123456789"))


def write_yaml(value: Any) -> str:
    return yaml.dump(value, Dumper=Writer, allow_unicode=True, sort_keys=False, width=math.inf)
