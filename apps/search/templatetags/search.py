from django import template
from django_scopes import get_scope

from apps.search.status import Status, status

register = template.Library()


@register.simple_tag
def search_status() -> Status:
    return status(get_scope()["organisation"].pk)
