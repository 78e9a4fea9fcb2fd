"""What the models use each day, and the budget for it."""

from dataclasses import dataclass
from datetime import date, timedelta
from uuid import uuid4

from django.db.models import F, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.configuration.settings import Models
from apps.core.metrics import MODEL_CALLS, MODEL_COST, MODEL_TOKENS
from apps.core.replaying import note_lack
from apps.core.rows import one_row
from apps.llm.messages import ModelUnavailable
from apps.llm.models import Endpoint, Usage

ADD = """
    INSERT INTO llm_usage AS used (id, organisation_id, day, endpoint_id, endpoint_name,
        failures, prompt_tokens, cached_tokens, output_tokens, cost, calls, created_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, 1, now())
    ON CONFLICT (organisation_id, day, endpoint_id) DO UPDATE SET endpoint_name = excluded.endpoint_name,
        calls = used.calls + 1, failures = used.failures + excluded.failures, cost = used.cost + excluded.cost,
        prompt_tokens = used.prompt_tokens + excluded.prompt_tokens,
        cached_tokens = used.cached_tokens + excluded.cached_tokens,
        output_tokens = used.output_tokens + excluded.output_tokens
    RETURNING id
"""


@dataclass(frozen=True)
class Spent:
    prompt_tokens: int = 0
    # Of the prompt's.
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0
    # The server did not say.
    estimated: bool = False


def today() -> date:
    """Not the reader's day, nor a turn's pinned one: neither may open another day's budget."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def add(endpoint: Endpoint, spent: Spent, *, failed: bool) -> None:
    MODEL_CALLS.labels("failed" if failed else "success").inc()
    MODEL_COST.inc(max(spent.cost, 0))
    for kind in ("prompt", "cached", "output"):
        MODEL_TOKENS.labels(kind).inc(max(getattr(spent, f"{kind}_tokens"), 0))
    amounts = (int(failed), spent.prompt_tokens, spent.cached_tokens, spent.output_tokens, spent.cost)
    one_row(ADD, uuid4(), endpoint.organisation_id, today(), endpoint.id, endpoint.name, *amounts)


def used_today() -> tuple[int, float]:
    """Tokens and cost."""
    sums = Usage.objects.filter(day=today()).aggregate(
        tokens=Sum(F("prompt_tokens") + F("output_tokens"), default=0), money=Sum("cost", default=0)
    )
    return sums["tokens"], sums["money"]


def is_spent(models: Models) -> bool:
    if not (models.daily_tokens or models.daily_cost):
        return False
    limits = (models.daily_tokens, models.daily_cost)
    return any(limit and used >= limit for used, limit in zip(used_today(), limits, strict=True))


def check_budget(models: Models) -> None:
    if is_spent(models):
        note_lack(reason := _("Today's budget for the model is used up. It starts again tomorrow."))
        raise ModelUnavailable(reason)


def recent(days: int) -> QuerySet[Usage]:
    return Usage.objects.filter(day__gt=today() - timedelta(days=days)).order_by("-day", "endpoint_name", "id")
