from django import template

from apps.jobs.health import workers_alive

register = template.Library()


@register.inclusion_tag("jobs/worker_warning.html")
def worker_warning() -> dict[str, bool]:
    return {"alive": workers_alive()}
