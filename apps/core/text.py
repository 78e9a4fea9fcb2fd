"""Users' text, made fit to store and to compare."""

import json
import math
import re
import unicodedata
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from apps.core.errors import TooLarge

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
NOT_ASCII = re.compile(r"[^\x00-\x7f]")
BILINGUAL = re.compile("([^/]*[\u4e00-\u9fff][^/]*) / ([^/\u4e00-\u9fff]+)")
# Of JSON. pydantic refuses about 250 levels, and an answer wraps a value in some more.
MAX_DEPTH = 64
# Of a request, which wraps such values in a few levels of its own.
MAX_REQUEST_DEPTH = 100


def storable(text: str) -> str:
    """Drop what Postgres refuses: NUL and unpaired surrogates."""
    return UNSTORABLE.sub("", text)


def storable_json(value: Any) -> Any:
    """The same for every key and string in a JSON value."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, dict):
        return {storable_json(key): storable_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [storable_json(item) for item in value]
    return value


def read_json(text: str | bytes, strict: bool = True) -> Any:
    """Another program's JSON, fit to store: NaN and infinity become null. Anything else is a `ValueError`."""

    def number(digits: str) -> float | None:
        return value if math.isfinite(value := float(digits)) else None

    try:
        value = json.loads(text, parse_float=number, parse_constant=number, strict=strict)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if depth_of(value) > MAX_DEPTH:
        raise ValueError("nested too deeply")
    return storable_json(value)


def shallow(body: Any) -> Any:
    if depth_of(body) > MAX_REQUEST_DEPTH:
        raise TooLarge(_("The request is nested too deeply: at most %(limit)d levels.") % {"limit": MAX_REQUEST_DEPTH})
    return body


def depth_of(value: Any) -> int:
    depth, level = 0, [value]
    while nests := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [item for nest in nests for item in (nest.values() if isinstance(nest, dict) else nest)]
    return depth


def fold(text: str) -> str:
    """Make width, letter case and runs of white space not matter."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def localised(name: str) -> str:
    """Of an operator's name in two languages, as in "毛利率 / Margin", the reader's."""
    if both := BILINGUAL.fullmatch(name):
        return both[1] if (get_language() or "").startswith("zh") else both[2]
    return name


def width(text: str) -> int:
    """How much room text takes, in Latin letters. A Chinese character takes two."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(each) in "WF" for each in NOT_ASCII.findall(text))
