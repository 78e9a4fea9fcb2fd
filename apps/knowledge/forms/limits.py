from typing import Any

from pydantic import BaseModel

NAMES = {"minimum": "min_value", "maximum": "max_value"}


def limits(model: type[BaseModel], name: str) -> dict[str, Any]:
    """A number's bounds as a form field takes them, so that the page and the API cannot disagree."""
    schema = model.model_json_schema()["properties"][name]
    # Of one that may be None, the number comes first.
    schema = schema.get("anyOf", [schema])[0]
    return {NAMES[bound]: schema[bound] for bound in NAMES if bound in schema}
