"""The marks by which an address or a query names the days to pull: {start}, {end}, {start:%Y%m%d}."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from apps.phrases.period import Period

# A format holds nothing but figures and separators, so a date needs no escaping wherever it goes.
MARK = re.compile(r"\{(start|end)(?::((?:%[Yymd]|[-/._])+))?\}")
QUOTED_OR_MARK = re.compile(rf"--[^\n]*|/\*.*?\*/|'[^']*'|\"[^\"]*\"|`[^`]*`|{MARK.pattern}", re.DOTALL)
MEANT_AS_MARK = re.compile(r"\{\s*(?:start|end)[^{}]*\}", re.IGNORECASE)


def check_marks(text: str) -> None:
    if wrong := [mark for mark in MEANT_AS_MARK.findall(text) if not MARK.fullmatch(mark)]:
        facts = {"mark": wrong[0][:40], "example": "{start}, {end}, {start:%Y%m%d}"}
        raise ValidationError(
            _("%(mark)s is not a date that can be filled in. Write it as one of %(example)s.") % facts
        )


def with_dates(text: str, window: Period) -> str:
    return MARK.sub(lambda mark: f"{getattr(window, mark[1]):{mark[2] or '%Y-%m-%d'}}", text)


def query_with_dates(query: str, window: Period) -> str:
    """A mark outside quotes gets them, or 2026-05-01 would be a subtraction."""
    return with_dates(QUOTED_OR_MARK.sub(lambda found: f"'{found[0]}'" if found[1] else found[0], query), window)
