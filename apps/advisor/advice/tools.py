"""What this part offers to plans."""

from datetime import date, timedelta

from django.utils.translation import gettext_lazy as _

from apps.ads.query.catalog import catalog_of
from apps.ads.vocabulary import Metric
from apps.advisor.advice.delivery import Delivery, Flow, check
from apps.advisor.advice.figures import chosen, entity_in
from apps.advisor.advice.improving import Improvement, improve
from apps.advisor.remedies import goals_for
from apps.tools.agents import ADVISOR
from apps.tools.tool import Context, built_in

DELIVERY_TOOL, IMPROVE_TOOL = "check_delivery", "plan_improvements"


@built_in(DELIVERY_TOOL, _("Checking delivery"), tags=[ADVISOR], title=_("Delivery check"))
def check_delivery(
    context: Context, metric: Flow = Metric.IMPRESSIONS, entity_id: int | None = None, day: date | None = None
) -> Delivery:
    """Whether the ad account, or one campaign, product or keyword, has stopped delivering, and since when."""
    account, yesterday = chosen(context), context.today - timedelta(1)
    catalog = catalog_of(account)
    wanted = min(max(day, date(1990, 1, 1)), context.today) if day else yesterday
    return check(catalog, goals_for(context.member, account), metric, entity_in(catalog, entity_id), wanted)


@built_in(IMPROVE_TOOL, _("Sizing budget and bid changes"), tags=[ADVISOR], title=_("Budget and bid advice"))
def plan_improvements(context: Context, goal: Metric = Metric.ROI, entity_id: int | None = None) -> Improvement:
    """Moves of budget between campaigns that sum to zero, and bid changes, sized from the last 14 days of reports."""
    account = chosen(context)
    entity = entity_in(catalog_of(account), entity_id)
    return improve(account, goals_for(context.member, account), goal, entity, context.today)
