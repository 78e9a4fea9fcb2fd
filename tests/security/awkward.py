"""Values that are legal where they stand and that programs get wrong, by JSON Schema's types."""

from copy import deepcopy
from datetime import date
from uuid import UUID


def nested(depth, key=None):
    value = 1
    for _ in range(depth):
        value = {key: value} if key else [value]
    return value


TEXTS = [
    *("", " ", "\0", "a\0b", "\ud800", "a\r\nb", "x" * 300, "长" * 3000, "ß" * 40, "ﷺ" * 40, "😀", "%_\\'\"", "{", "("),
    *("²", "-1", "9" * 5000, "NaN", "1e999", "a/../b", "a.0.-1", "http://[", "http://a.invalid:99999", "0001-01-01"),
]
INTEGERS = [0, -1, 2**15, 2**31, 2**63, -(2**63) - 1, 10**400]
NUMBERS = [*INTEGERS, 1e308, 5e-324, 0.5, "NaN", "Infinity", "1e999999", "1e-999999"]
DAYS = ["0001-01-01", "0001-01-09", "9999-12-31", "9999-12-01", "1900-01-01", "2024-02-29"]
MOMENTS = ["0001-01-01T00:00:00+23:59", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "2026-01-01T00:00:00"]
OBJECTS = [
    {},
    {"": None},
    {"\0": [{}]},
    {"a": 10**400},
    {"$ref": "#"},
    {"type": []},
    *(nested(n, "a") for n in (60, 300)),
]
BY_TYPE = {
    "string": TEXTS,
    "integer": INTEGERS,
    "number": NUMBERS,
    "boolean": [True, False],
    "null": [None],
    "object": OBJECTS,
    "array": [[], [None], [[]], [{}], nested(60), nested(300)],
    "date": DAYS,
    "date-time": MOMENTS,
    "time": ["00:00:00+23:59", "23:59:59.999999"],
    "uuid": [str(UUID(int=0))],
}
ANYTHING = [None, True, -1, 10**400, 1e308, "", "a", "\0", [], [None], {}, {"a": {}}, nested(60), nested(300)]
FILES = [
    ("a.csv", b""),
    ("a.csv", b"name,name\n\0,\0\n\0,\0\n"),
    ("a.xlsx", b"PK\x03\x04"),
    ("a.yaml", b"- [1]\n- {a: null}\n"),
    ("a.json", b"[" * 5000),
    ("a.jsonl", b'{"a": NaN}\nnull\n[]'),
    ("x" * 300 + ".md", b"\xff\xfe\xfd"),
]


def for_schema(schema, components):
    if "$ref" in schema:
        schema = components[schema["$ref"].rpartition("/")[2]]
    if options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return [value for option in options for value in for_schema(option, components)]
    if "enum" in schema:
        return schema["enum"]
    if schema.get("type") == "array":
        return [[], *([value] * times for value in for_schema(schema.get("items", {}), components) for times in (1, 2))]
    return BY_TYPE.get(schema.get("format")) or BY_TYPE.get(schema.get("type"), ANYTHING)


def like(value):
    """What might stand where `value` does."""
    match value:
        case bool() | None:
            return ANYTHING
        case int() | float():
            return [*NUMBERS, None]
        case list():
            return [value * 2, value * 200, *ANYTHING]
        case dict():
            return [*OBJECTS, None, [], "a"]
    try:
        date.fromisoformat(value)
    except ValueError:
        return [*TEXTS, None, 1, [], {}]
    return DAYS


def places(value, path=()):
    """Each path into a JSON value, with what is there."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), item
            yield from places(item, (*path, key))


def with_value(whole, path, value):
    whole = inner = deepcopy(whole)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return whole
