"""A figure that a model made up does not gain a source by coming back from the tool that it was sent to."""

from collections.abc import Iterator, Set

from pydantic import JsonValue

from apps.agents.figures.sources import Sources

# A field's name, and its value as text.
Field = tuple[str, str]


def invented(arguments: JsonValue, sources: Sources) -> set[Field]:
    return {(name, text) for name, text in fields_of(arguments) if sources.check(text).unsourced}


def without(echoes: Set[Field], value: JsonValue, name: str = "") -> JsonValue:
    """A number goes only under the name that it was sent by, since `limit` 10 says nothing about `days` 10."""
    if not echoes:
        return value
    if isinstance(value, dict):
        return {key: without(echoes, each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [without(echoes, each, name) for each in value]
    is_echo = any(text == str(value) and (sent == name or isinstance(value, str)) for sent, text in echoes)
    return None if is_echo else value


def fields_of(value: JsonValue, name: str = "") -> Iterator[Field]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from fields_of(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from fields_of(each, name)
    else:
        yield name, str(value)
