from django import template

from apps.releases.status import status_of

register = template.Library()
register.simple_tag(status_of, name="canary_status")
