from django import template

register = template.Library()


@register.filter
def percent(share: float) -> str:
    return f"{share:.1%}"


@register.filter
def points(difference: float) -> str:
    return f"{100 * difference:+.1f}"
