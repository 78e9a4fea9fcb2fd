"""What a JSON Schema must look like, in a form that is quick to check against.

The standard spreads this over seven vocabularies, and the library would look up each of them again at every
subschema. Here they are one object, which holds itself wherever a subschema may stand.
"""

from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


@cache
def schema_checker() -> "Validator":
    from jsonschema import Draft202012Validator
    from jsonschema_specifications import REGISTRY

    standard, resolver = Draft202012Validator.META_SCHEMA, REGISTRY.resolver()
    whole: dict[str, Any] = {"type": standard["type"], "properties": {}}

    def written_out(node: Any, base: str) -> Any:
        if isinstance(node, list):
            return [written_out(each, base) for each in node]
        if not isinstance(node, dict):
            return node
        if node.get("$dynamicRef") == "#meta":
            return whole
        own = {key: written_out(each, base) for key, each in node.items() if key != "$ref"}
        if "$ref" not in node:
            return own
        address = urljoin(base, node["$ref"])
        return written_out(resolver.lookup(address).contents, address) | own

    vocabularies = [resolver.lookup(urljoin(standard["$id"], each["$ref"])).contents for each in standard["allOf"]]
    for part in (*vocabularies, standard):
        whole["properties"] |= {name: written_out(each, part["$id"]) for name, each in part["properties"].items()}
    return Draft202012Validator(whole, format_checker=Draft202012Validator.FORMAT_CHECKER)
