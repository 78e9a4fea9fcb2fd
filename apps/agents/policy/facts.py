"""What code knows and a model does not: the date, the periods that the question names, and the account."""

from django.utils.translation import get_language
from pydantic import JsonValue

from apps.ads.query.catalog import catalog_of
from apps.ads.tools import account_in
from apps.agents.envelope import Request
from apps.tools.slots.mentions import Question

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def facts_of(request: Request) -> dict[str, JsonValue]:
    today = request.context.today
    facts: dict[str, JsonValue] = {"language": get_language(), "today": f"{today} {WEEKDAYS[today.weekday()]}"}
    named = [each for each in Question(request.raw_input).mentions(today, ()) if each.kind == "period"]
    if periods := {each.text: f"{each.period.start}..{each.period.end}" for each in named if each.period}:
        facts["periods"] = dict(periods)
    if account := account_in(request.context):
        catalog = catalog_of(account)
        days = [day for holding in catalog.holdings for span in holding.spans for day in span]
        facts["account"] = {
            "name": account.name,
            "currency": catalog.currency,
            "reports": f"{min(days)}..{max(days)}" if days else None,
            "dimensions": [str(each) for each in sorted(catalog.dimensions)],
            "metrics": [str(each) for each in sorted(catalog.metrics)],
        }
    return facts
