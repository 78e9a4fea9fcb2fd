"""A plan as a form gives it, and what the operator is then told."""

import re

from django.http import QueryDict
from django.utils.translation import gettext as _

from apps.core.errors import Problem
from apps.releases.plans import ALL, AT_ONCE, USES, Plan


def plan_from(typed: QueryDict) -> Plan:
    """`way` is `stages` or `hold`. Without one, the version is for everybody."""
    match typed.get("way"):
        case "stages":
            stages = re.findall(r"[^\s,，、]+", typed.get("stages", ""))
            return Plan(stages=tuple(map(whole, stages)), uses=whole(typed.get("uses") or str(USES)))
        case "hold":
            return Plan(percent=whole(typed.get("percent", "")))
    return AT_ONCE


def plan_fields(typed: QueryDict) -> dict[str, str]:
    """To carry a plan on to a page that asks for approval."""
    return {name: value for name in ("way", "stages", "uses", "percent") if (value := typed.get(name))}


def whole(text: str) -> int:
    digits = text.strip().rstrip("%％")
    if not digits.isdecimal() or len(digits) > 9:
        raise Problem(_("“%(text)s” is not a whole number.") % {"text": text[:20]})
    return int(digits)


def published(number: int, percent: int) -> str:
    if percent == ALL:
        return _("Version %(number)d is published.") % {"number": number}
    return _("Version %(number)d serves %(percent)d%% of users.") % {"number": number, "percent": percent}
