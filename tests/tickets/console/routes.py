from apps.tickets.actions import open_ticket
from tests.routes import OPERATORS, Route


def ticket(owner):
    return {"ticket_id": open_ticket(owner, "Invoices").pk}


ROUTES = {
    "tickets:board": Route(OPERATORS),
    "tickets:list": Route(OPERATORS),
    "tickets:review": Route(OPERATORS),
    "tickets:settings": Route(OPERATORS),
    "tickets:new": Route(OPERATORS),
    "tickets:detail": Route(OPERATORS, ticket),
    "tickets:standing": Route(OPERATORS, ticket),
    "tickets:move": Route(OPERATORS, ticket),
}
