"""What `overview/figures.html` shows, at the head of the operator's overview."""

from collections.abc import Mapping

from apps.overview.charts import PLOTS, card_of
from apps.overview.figures import Days, Turns, figures_of, share
from apps.stories.console.savings import savings_of
from apps.traces.models import Route
from apps.traces.values import duration, money


def percent(value: float | None) -> str | None:
    return None if value is None else f"{value:.1%}"


def written(turns: Turns) -> dict[str, str | None]:
    """Nothing for a period without turns, so that no figure is compared with an empty one."""
    if not turns.turns:
        return {}
    return {
        "turns": f"{turns.turns:,}",
        "answer_rate": percent(turns.answer_rate),
        "helpful_rate": percent(turns.helpful_rate),
        "median": None if turns.median_ms is None else duration(turns.median_ms),
        "p95": None if turns.p95_ms is None else duration(turns.p95_ms),
        "cost": money(turns.cost) if turns.cost else None,
    }


def head(query: Mapping[str, object]) -> dict[str, object]:
    count = next((each.value for each in Days if str(each.value) == query.get("days")), Days.WEEK.value)
    plot = next((each for each in PLOTS if each == query.get("chart")), "questions")
    figures, savings = figures_of(count), savings_of(count)
    total = figures.total
    return {
        "count": count,
        "periods": [each.value for each in Days],
        "since": figures.days[0].day.isoformat(),
        "figures": figures,
        "now": written(total),
        "before": written(figures.previous),
        "plot": plot,
        "plots": PLOTS,
        "chart": card_of(PLOTS[plot], figures),
        "routes": [(route, total.routes[route], percent(share(total.routes[route], total.turns))) for route in Route],
        "met": percent(figures.work.met_rate),
        "savings": savings,
        "money_saved": None if savings.money_saved is None else money(savings.money_saved),
        "policy_cost": None if savings.cost_per_policy_turn is None else money(savings.cost_per_policy_turn),
    }
