"""Live inputs made fit to keep, and told apart by what a transform could trip over."""

import json
import re
from hashlib import blake2b

from pydantic import JsonValue

from apps.tools.credentials import MASK
from apps.tools.definition import SECRET_NAME

SECRET_KEY = re.compile(
    rf"{SECRET_NAME.pattern}|(?:.*(?:[-_]token|secret|password|passwd|api[-_]?key|credentials?|cookies?|密码|密钥|令牌))"
    r"|(?:refresh|session|id)token|pwd|session[-_]?id",
    re.IGNORECASE,
)
SECRET_IN_TEXT = re.compile(
    r"(?i)(\bbearer )[\w.~+/=-]{12,}"
    r"|([?&][\w-]{0,30}(?:token|secret|password|signature|api[-_]?key)=)[^&\s]+"
    r"|(://[^/\s:@]{1,100}:)[^/\s@]{1,200}(?=@)"
)
# Items of a list, and characters of a text, tried in turn until the value is small enough.
CUTS = ((50, 2000), (10, 300), (3, 60))


def without_secrets(value: JsonValue, is_secret: bool = False) -> JsonValue:
    """Keys and types stay, so that a replay meets the same shape."""
    match value:
        case dict():
            return {
                key: without_secrets(item, is_secret or bool(SECRET_KEY.fullmatch(key))) for key, item in value.items()
            }
        case list():
            return [without_secrets(item, is_secret) for item in value]
        case str() if value:
            return MASK if is_secret else SECRET_IN_TEXT.sub(rf"\1\2\3{MASK}", value)
        case int() | float() if is_secret and value and value is not True:
            return type(value)(1)
    return value


def outline(value: JsonValue) -> str:
    """Its keys and types. Zero, blank and empty count as types, and a list is the set of its items' outlines."""
    match value:
        case dict():
            return "{" + ",".join(f"{key!r}:{outline(value[key])}" for key in sorted(value)) + "}"
        case list():
            return "[" + "|".join(sorted(set(map(outline, value)))) + "]"
        case int() | float() if value < 0:
            return f"-{type(value).__name__}"
    return type(value).__name__ if value else repr(value)


def within(value: JsonValue, limit: int) -> JsonValue:
    """The value in at most `limit` bytes, cut short if need be. Raises `OverflowError` when no cut is enough."""
    if size_of(value) <= limit:
        return value
    for items, characters in CUTS:
        if size_of(short := cut(value, items, characters)) <= limit:
            return short
    raise OverflowError


def cut(value: JsonValue, items: int, characters: int) -> JsonValue:
    """A list keeps its first items, and the first of each other outline, which is likely the one at fault."""
    match value:
        case dict():
            return {key: cut(item, items, characters) for key, item in value.items()}
        case list():
            firsts = {outline(item): place for place, item in reversed(list(enumerate(value)))}
            places = {*range(min(items, len(value))), *sorted(firsts.values())[: items * 3]}
            return [cut(value[place], items, characters) for place in sorted(places)]
        case str():
            return value[:characters]
    return value


def size_of(value: JsonValue) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode())


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()
