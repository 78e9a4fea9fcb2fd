"""What the editor, the diagram and a dry run call the pieces of a story."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from apps.stories.console.drafts import mapping
from apps.stories.definition import Both, said
from apps.tools.inputs import as_text
from apps.tools.references import path_of

Labels = dict[str, StrOrPromise]

STEPS: Labels = {
    "call": _("Call a tool"),
    "branch": _("If / else"),
    "assert": _("Assertion"),
    "read": _("Pick rows"),
}
PARTS: Labels = {
    "text": _("Text"),
    "card": _("Card"),
    "advice": _("Advice"),
    "knowledge": _("Knowledge links"),
    "terms": _("Glossary definitions"),
    "link": _("Link"),
    "questions": _("Next questions"),
    "branch": _("If / else"),
}
ARMS: Labels = {"then": _("Then"), "otherwise": _("Otherwise")}
SLOT_TYPES: Labels = {
    "id": _("An id or code"),
    "text": _("Text"),
    "integer": _("Whole number"),
    "number": _("Number"),
    "choice": _("One of a list"),
    "day": _("A day"),
    "period": _("A period"),
    "entity": _("A name in the ad account"),
}
TONES: Labels = {
    "plain": pgettext_lazy("tone", "Plain"),
    "heading": pgettext_lazy("tone", "Heading"),
    "note": pgettext_lazy("tone", "Note"),
    "warning": pgettext_lazy("tone", "Warning"),
}
OPERATORS: Labels = {
    "present": _("has a value"),
    "absent": _("is empty"),
    "==": "=",
    "!=": "≠",
    "<": "<",
    "<=": "≤",
    ">": ">",
    ">=": "≥",
    "in": _("is one of"),
    "contains": _("contains"),
}
UNARY = ("present", "absent")


def choices(labels: Labels) -> list[tuple[str, str]]:
    return [(key, str(label)) for key, label in labels.items()]


def words(value: Any) -> str:
    if isinstance(value, dict):
        return said(Both.model_construct(zh=as_text(value.get("zh")), en=as_text(value.get("en"))))
    return as_text(value)


def condition(test: Any) -> str:
    given = mapping(test)
    operator = as_text(given.get("operator", "present"))
    left, right = (path_of(given.get(side)) or as_text(given.get(side)) or "?" for side in ("left", "right"))
    return f"{left} {OPERATORS.get(operator, operator)} {'' if operator in UNARY else right}".strip()
