"""Why a transform gave no card."""

import re
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.core.punctuation import colon, commas
from apps.sandbox import Fault

OF_NOTHING = re.compile(r"empty|not enough values")


class Cause(models.TextChoices):
    MISSING_KEY = "missing_key", _("Missing key")
    EMPTY_LIST = "empty_list", _("Empty list")
    WRONG_TYPE = "wrong_type", _("Wrong type")
    SCHEMA = "schema", _("Does not fit the schema")
    WRONG_VALUE = "wrong_value", _("Wrong value")
    LIMIT = "limit", _("Over a limit")
    # It would fail on any input: its syntax, an import, a name.
    CODE = "code", _("Faulty code")


CAUSES = {
    "KeyError": Cause.MISSING_KEY,
    "IndexError": Cause.EMPTY_LIST,
    "StopIteration": Cause.EMPTY_LIST,
    "TypeError": Cause.WRONG_TYPE,
    "AttributeError": Cause.WRONG_TYPE,
    **dict.fromkeys(("SyntaxError", "IndentationError", "NameError", "UnboundLocalError"), Cause.CODE),
    **dict.fromkeys(("ImportError", "ModuleNotFoundError", "NotImplementedError"), Cause.CODE),
    **dict.fromkeys(("OSError", "PermissionError", "FileNotFoundError"), Cause.CODE),
}


@dataclass(frozen=True)
class Failure:
    cause: Cause
    message: str
    line: int | None = None

    def __str__(self) -> str:
        return colon(self.cause.label, self.message)


def emptiness(fields: list[str]) -> str:
    return gettext("Required fields are empty: %(fields)s.") % {"fields": commas(fields)} if fields else ""


def classified(fault: Fault) -> Failure:
    if fault.is_limit or fault.is_oversized:
        cause = Cause.LIMIT
    elif fault.kind == "ValueError" and OF_NOTHING.search(fault.message):
        cause = Cause.EMPTY_LIST
    else:
        cause = CAUSES.get(fault.kind, Cause.WRONG_VALUE)
    return Failure(cause, str(fault), fault.line)
