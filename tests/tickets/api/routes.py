from apps.tickets.actions import open_ticket
from tests.evaluation.cases.making import make_case
from tests.routes import OPERATORS, Route

ONE = "/tickets/{ticket_id}"
REASON = {"reason": "Not now"}


def ticket(owner):
    return {"ticket_id": open_ticket(owner, "Slow invoices").id}


def linked(owner):
    case = make_case(owner)
    return {"ticket_id": open_ticket(owner, "Slow invoices", cases=[case]).id, "case_id": case.id}


ROUTES = {
    **{f"GET /tickets{part}": Route(OPERATORS) for part in ("", "/requests", "/settings", "/subscription")},
    "POST /tickets": Route(OPERATORS, data={"title": "Slow invoices"}),
    "PATCH /tickets/settings": Route(OPERATORS, data={}),
    "PUT /tickets/subscription": Route(OPERATORS, data={}),
    **{f"GET {ONE}{part}": Route(OPERATORS, ticket) for part in ("", "/cases", "/comments", "/history", "/attempts")},
    f"PATCH {ONE}": Route(OPERATORS, ticket, data={"priority": 3}),
    **{f"POST {ONE}/{verb}": Route(OPERATORS, ticket) for verb in ("resolve", "accept", "defer", "reopen")},
    **{f"POST {ONE}/{verb}": Route(OPERATORS, ticket, data=REASON) for verb in ("decline", "cancel")},
    f"POST {ONE}/merge": Route(OPERATORS, ticket, data=lambda owner: {"into_id": str(ticket(owner)["ticket_id"])}),
    f"POST {ONE}/comments": Route(OPERATORS, ticket, data={"text": "On it"}),
    f"POST {ONE}/cases": Route(OPERATORS, ticket, data=lambda owner: {"case_id": str(make_case(owner).id)}),
    f"DELETE {ONE}/cases/{{case_id}}": Route(OPERATORS, linked),
}
