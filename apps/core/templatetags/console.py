from datetime import UTC, date, datetime
from decimal import Decimal

from django import template
from django.http import HttpRequest
from django.utils.html import format_html

from apps.core import menu, punctuation
from apps.core.lists import Column

register = template.Library()
register.filter("commas", punctuation.commas)


@register.filter
def colon(label: object) -> str:
    return punctuation.colon(label, "")


@register.filter
def shown(value: object) -> object:
    """A value as the console writes it. The browser puts a time into the viewer's own zone."""
    match value:
        case None | "":
            return "—"
        case datetime():
            utc = value.astimezone(UTC)
            return format_html('<time datetime="{}">{}</time>', utc.isoformat(), f"{utc:%Y-%m-%d %H:%M} UTC")
        case date():
            return value.isoformat()
        case bool():
            return "✓" if value else "—"
        case int() | float() | Decimal():
            return f"{value:,}"
    return value


@register.simple_tag
def cell(column: Column, row: object) -> object:
    read = column.read(row)
    value = format_html('<span class="nowrap">{}</span>', shown(read)) if type(read) is date else shown(read)
    url = column.link(row) if column.link else ""
    return format_html('<a href="{}">{}</a>', url, value) if url else value


@register.inclusion_tag("core/menu.html")
def sidebar_menu(request: HttpRequest) -> dict[str, object]:
    view_name = request.resolver_match.view_name if request.resolver_match else ""
    return menu.sidebar(getattr(request.user, "role", ""), request.path, view_name)
