"""Constraints are merged, and never dropped. Rules write them when the reviewer does not."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from django.utils.translation import gettext as _

from apps.scenes.failures import Cause, Failure
from apps.scenes.writing.models import Finding
from apps.scenes.writing.replies import CONSTRAINT_LENGTH, CONSTRAINTS

LINE = re.compile(r"^\D*\d+[^:：]*[:：]\s*")
VARYING = re.compile(r"(?<![A-Za-z_])-?\d+(?:\.\d+)?")
PATTERN_LENGTH = 200


def merged(*lists: Iterable[str]) -> list[str]:
    """Only repetitions go: of two sentences that are nearly alike, one may be the other's negation."""
    kept: dict[str, str] = {}
    for constraint in chain(*lists):
        kept.setdefault(essence(constraint), constraint)
    return list(kept.values())


def essence(constraint: str) -> str:
    return " ".join(constraint.casefold().split()).rstrip(".。;；!！")


def finding(failure: Failure, example: int | None = None) -> Finding:
    bare = LINE.sub("", failure.message) if failure.line else failure.message
    pattern = bare if failure.cause == Cause.MISSING_KEY else VARYING.sub("N", bare)
    return Finding(example=example, cause=failure.cause, message=failure.message, pattern=pattern[:PATTERN_LENGTH])


def by_rules(findings: Sequence[Finding]) -> list[str]:
    return merged(rule_for(each)[:CONSTRAINT_LENGTH] for each in findings)[:CONSTRAINTS]


def rule_for(found: Finding) -> str:
    error = found.pattern.partition(": ")[2] or found.pattern
    match found.cause:
        case Cause.MISSING_KEY:
            return _("The key “%(key)s” may be absent. Check where it lies, and use a default.") % {"key": error}
        case Cause.EMPTY_LIST:
            return _("A list may be empty. Check before taking an item, a largest value or an average from it.")
        case Cause.WRONG_TYPE:
            return _("A value may be null or of another type. Check or convert it first: %(error)s") % {"error": error}
        case Cause.SCHEMA:
            return _("The card must fit the schema for every input. Avoid this: %(error)s") % {"error": found.message}
        case Cause.WRONG_VALUE:
            facts = {"number": found.example, "error": found.message}
            return _("Example %(number)s must give its expected card. Avoid this: %(error)s") % facts
        case Cause.LIMIT:
            return _("Go through the data once, with no endless loop or recursion, and keep the card small.")
    return _("Write one whole function named transform, in the Python allowed. Avoid this: %(error)s") % {
        "error": error
    }
