"""What the editor, the diagram and a dry run call the pieces of a story."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from apps.stories.console.drafts import mapping
from apps.stories.definition import Both, said
from apps.tools.inputs import as_text
from apps.tools.references import RATIO, path_of, paths_in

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
# The built-in tools' schemas are written for a model, in English.
ARGUMENTS: Labels = {
    "query": pgettext_lazy("argument", "Query"),
    "scenario_id": pgettext_lazy("argument", "Scenario"),
    "document_id": pgettext_lazy("argument", "Document"),
    "tier": pgettext_lazy("argument", "Level of detail"),
    "first_passage": pgettext_lazy("argument", "First passage"),
    "metric": pgettext_lazy("argument", "Metric"),
    "metrics": pgettext_lazy("argument", "Metrics"),
    "entity_id": pgettext_lazy("argument", "Campaign or product"),
    "entity_ids": pgettext_lazy("argument", "Campaigns or products"),
    "day": pgettext_lazy("argument", "Day"),
    "goal": pgettext_lazy("argument", "Goal"),
    "period": pgettext_lazy("argument", "Period"),
    "start": pgettext_lazy("argument", "First day"),
    "end": pgettext_lazy("argument", "Last day"),
    "unit": pgettext_lazy("argument", "Unit"),
    "against": pgettext_lazy("argument", "Compared with"),
    "filters": pgettext_lazy("argument", "Filters"),
    "direction": pgettext_lazy("argument", "Direction"),
    "title": pgettext_lazy("argument", "Title"),
    "kind": pgettext_lazy("argument", "Kind"),
    "kinds": pgettext_lazy("argument", "Kinds"),
    "target_roi": pgettext_lazy("argument", "Target ROI"),
    "brief": pgettext_lazy("argument", "Brief"),
    "lines": pgettext_lazy("argument", "Lines"),
    "facts": pgettext_lazy("argument", "Facts"),
    "placement": pgettext_lazy("argument", "Placement"),
    "counts": pgettext_lazy("argument", "Counts"),
    "lengths": pgettext_lazy("argument", "Lengths"),
    "style": pgettext_lazy("argument", "Style"),
    "language": pgettext_lazy("argument", "Language"),
    "tone": pgettext_lazy("argument", "Tone"),
    "avoid": pgettext_lazy("argument", "Words to avoid"),
    "days_ago": pgettext_lazy("argument", "Days ago"),
    "at": pgettext_lazy("argument", "Time"),
    "weekday": pgettext_lazy("argument", "Weekday"),
    "paused": pgettext_lazy("argument", "Paused"),
    "text": pgettext_lazy("argument", "Text"),
    "number": pgettext_lazy("argument", "Number"),
    "change": pgettext_lazy("argument", "Change"),
    "overview": pgettext_lazy("argument", "Overview"),
    "by": pgettext_lazy("argument", "Group by"),
    "contains": pgettext_lazy("argument", "Name contains"),
    "conditions": pgettext_lazy("argument", "Conditions"),
    "any_condition": pgettext_lazy("argument", "Any condition is enough"),
    "order": pgettext_lazy("argument", "Order"),
    "limit": pgettext_lazy("argument", "Most rows"),
    "offset": pgettext_lazy("argument", "Rows to skip"),
    "share": pgettext_lazy("argument", "Share"),
    "per_day": pgettext_lazy("argument", "Per day"),
}


def choices(labels: Labels) -> list[tuple[str, str]]:
    return [(key, str(label)) for key, label in labels.items()]


def words(value: Any) -> str:
    if isinstance(value, dict):
        return said(Both.model_construct(zh=as_text(value.get("zh")), en=as_text(value.get("en"))))
    return as_text(value)


def operand(value: Any) -> str:
    if RATIO in mapping(value) and len(paths := list(paths_in(value))) == 2:
        return " / ".join(paths)
    return path_of(value) or as_text(value) or "?"


def condition(test: Any) -> str:
    given = mapping(test)
    operator = as_text(given.get("operator", "present"))
    left, right = (operand(given.get(side)) for side in ("left", "right"))
    return f"{left} {OPERATORS.get(operator, operator)} {'' if operator in UNARY else right}".strip()
