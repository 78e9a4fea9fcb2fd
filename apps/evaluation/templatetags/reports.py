from django import template

from apps.evaluation.runs.models import Outcome
from apps.evaluation.runs.report import Report

register = template.Library()


@register.filter
def percent(share: object) -> str:
    """A share short of the whole never reads as 100%."""
    if not isinstance(share, int | float):
        return "–"
    return f"{min(share, 0.999) if share < 1 else share:.1%}".replace(".0%", "%")


@register.filter
def outcomes(report: Report) -> list[tuple[str, str, int]]:
    """Each outcome that the run's method can have, with its label and count."""
    judged = (Outcome.WIN, Outcome.TIE, Outcome.LOSS) if report.comparison else (Outcome.PASSED, Outcome.FAILED)
    return [(each.value, each.label, report.counts[each]) for each in (*judged, Outcome.BROKEN, Outcome.SKIPPED)]
