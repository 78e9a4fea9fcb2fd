"""JSON Schemas that operators wrote, and values checked against them."""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from itertools import islice
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.core import patterns
from apps.core.errors import Problem
from apps.core.punctuation import colon, semicolons
from apps.tools.metaschema import schema_checker

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

Schema = dict[str, Any]

FORMATS = ("date", "uuid", "email", "ipv4", "ipv6")
CAUSES_SHOWN, CAUSE_LENGTH = 5, 160
# Their members are names or data, not keywords.
NAMED, LITERAL = ("properties", "patternProperties", "$defs", "definitions"), ("enum", "const", "default", "examples")


def check_schema(schema: Schema) -> None:
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    if error := next(schema_checker().iter_errors(schema), None):
        facts = {"place": ".".join(map(str, error.absolute_path)), "cause": error.message[:CAUSE_LENGTH]}
        raise Problem(_("This is not a valid JSON Schema at “%(place)s”: %(cause)s") % facts)
    resolver = Registry().resolver_with_root(DRAFT202012.create_resource(schema))
    for reference in set(references_in(schema)):
        try:
            resolver.lookup(reference)
        except (Unresolvable, ValueError, TypeError):
            raise Problem(_("The schema refers to %(place)s, which is not in it.") % {"place": reference}) from None


def references_in(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from references_in(item)
    elif isinstance(node, dict):
        for key, item in node.items():
            if key in ("$ref", "$dynamicRef") and isinstance(item, str):
                yield item
            elif key not in LITERAL:
                yield from references_in(list(item.values()) if key in NAMED and isinstance(item, dict) else item)


def closed(schema: Schema) -> Schema:
    """A schema that lists its arguments takes no others, unless it says so."""
    is_listed = "properties" in schema and not {"additionalProperties", "unevaluatedProperties"} & set(schema)
    return {**schema, "unevaluatedProperties": False} if is_listed else schema


def misfits(value: JsonValue, schema: Schema) -> str:
    """How the value breaks the schema, or nothing."""
    from jsonschema.exceptions import best_match
    from referencing.exceptions import Unresolvable

    if not schema:
        return ""
    try:
        with patterns.sharing_time():
            found = list(islice(_validator(json.dumps(schema)).iter_errors(value), CAUSES_SHOWN))
        errors = [best_match([each]) for each in found]
    except patterns.TooSlow as error:
        # Not to match would let a value past `patternProperties` or `not` unchecked.
        return _("the schema's pattern “%(pattern)s” takes too long") % {"pattern": shortened(error.pattern)}
    except (RecursionError, Unresolvable):
        return _("the schema's references lead nowhere")
    # A property that is wrong also counts as not evaluated, which would only confuse.
    errors = [each for each in errors if each.validator != "unevaluatedProperties"] or errors
    return semicolons(colon(*filter(None, (place_of(each), shortened(each.message)))) for each in errors)


def place_of(error: Any) -> str:
    return ".".join(map(str, error.absolute_path))


def shortened(message: str) -> str:
    """A message begins with the whole value, and ends with what is wrong with it."""
    return message if len(message) <= CAUSE_LENGTH else f"{message[:40]}…{message[40 - CAUSE_LENGTH :]}"


@lru_cache(maxsize=512)
def _validator(schema: str) -> "Validator":
    from jsonschema import Draft202012Validator, FormatChecker
    from referencing import Registry

    _limit_patterns()
    # With a registry of its own it fetches no remote reference.
    return Draft202012Validator(json.loads(schema), registry=Registry(), format_checker=FormatChecker(FORMATS))


@cache
def _limit_patterns() -> None:
    """The library has no hook for its regular expressions, so its modules get ours in place of `re`.

    Replacing keywords would not do: four of them search, and a subschema's `$schema` brings the library's own back.
    """
    for name in ("_keywords", "_legacy_keywords", "_utils"):
        vars(import_module(f"jsonschema.{name}"))["re"] = SimpleNamespace(search=patterns.finds)
