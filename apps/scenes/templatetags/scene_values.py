from django import template

from apps.traces.values import duration, readable

register = template.Library()
register.filter(readable)
register.filter(duration)
