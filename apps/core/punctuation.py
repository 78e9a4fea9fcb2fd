"""Joining the parts of a message as the reader's language does. Chinese has its own marks, with no space after."""

from collections.abc import Iterable

from django.utils.translation import pgettext


def commas(names: Iterable[object]) -> str:
    return pgettext("between names", ", ").join(map(str, names))


def semicolons(clauses: Iterable[object]) -> str:
    return pgettext("between clauses", "; ").join(map(str, clauses))


def colon(*parts: object) -> str:
    """A label and what it introduces."""
    return pgettext("after a label", ": ").join(map(str, parts))
