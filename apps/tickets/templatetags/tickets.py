from typing import Any

from django import template

from apps.accounts.models import Member
from apps.evaluation.cases.models import Case
from apps.tickets.models import State, Ticket

register = template.Library()


@register.inclusion_tag("tickets/of_case.html")
def tickets_of(case: Case, viewer: Member) -> dict[str, Any]:
    """For the pages of cases, whose code cannot import tickets. Only an operator can follow the links."""
    found = Ticket.objects.filter(links__case=case).order_by("-number")
    # A ticket gives the verdict away, which an annotator should come to alone.
    tickets = list(found) if viewer.is_operator or case.labels.filter(by=viewer).exists() else []
    return {"case": case, "tickets": tickets, "viewer": viewer, "is_free": all(each.is_finished for each in tickets)}


@register.simple_tag
def requests_waiting() -> int:
    return Ticket.objects.filter(state=State.PROPOSED).count()
