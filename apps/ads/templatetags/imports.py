"""Labels for the keys that an import's summary holds."""

from django import template
from django.utils.translation import gettext as _

from apps.ads.reports import FIELDS, platform_label
from apps.ads.vocabulary import MONEY, SUMS

register = template.Library()
register.filter(platform_label)


@register.filter
def field_label(field: str) -> str:
    return str(FIELDS.get(field, field))


@register.filter
def cut_label(dimensions: list[str]) -> str:
    return " × ".join(map(field_label, dimensions)) or _("Whole account")


@register.filter
def amount(value: float) -> str:
    """Django's own filter leaves out the separators in Chinese."""
    return f"{value:,.2f}"


@register.filter
def labelled_totals(totals: dict[str, float], currency: str) -> list[tuple[str, str, str]]:
    """Label, figure and unit, in the usual order, which Postgres does not keep in JSON."""
    return [
        (str(metric.label), amount(totals[metric]), currency)
        if metric in MONEY
        else (str(metric.label), amount(totals[metric]).removesuffix(".00"), "")
        for metric in SUMS
        if metric in totals
    ]


@register.filter
def labelled_columns(columns: dict[str, str]) -> list[tuple[str, str]]:
    return [(columns[field], str(label)) for field, label in FIELDS.items() if field in columns]
