from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from apps.ads.query.catalog import EMPTY, catalog_of
from apps.ads.tools import account_in
from apps.ads.vocabulary import Dimension
from apps.advisor.keywords.engine import Subject, suggest
from apps.advisor.keywords.history import usual_period
from apps.advisor.keywords.suggestions import KINDS, Kind, Suggested
from apps.advisor.remedies import goals_for
from apps.core.errors import Problem
from apps.phrases.period import Period
from apps.tools.agents import ADVISOR
from apps.tools.tool import Context, built_in

SUGGEST_TOOL = "suggest_keywords"
SCOPES = (Dimension.SCENE, Dimension.CAMPAIGN, Dimension.AD_GROUP, Dimension.PRODUCT)


@built_in(SUGGEST_TOOL, gettext_lazy("Weighing keywords"), tags=[ADVISOR], title=gettext_lazy("Keyword suggestions"))
def suggest_keywords(
    context: Context,
    title: Annotated[str, Field(max_length=1000, description="A product's title, or a sentence about it.")] = "",
    entity_ids: Annotated[tuple[int, ...], Field(max_length=50, description="Plans or products to keep to.")] = (),
    period: Period | None = None,
    kinds: Annotated[tuple[Kind, ...], Field(min_length=1)] = KINDS,
    target_roi: Annotated[float | None, Field(ge=0.01, le=10_000)] = None,
) -> Suggested:
    """Keywords to add, to bid up or down and to exclude, each with its reason, evidence and bid."""
    account = account_in(context)
    if not (account or title.strip()):
        raise Problem(_("Choose an ad account first."))
    catalog = catalog_of(account) if account else EMPTY
    entities = [each for id in entity_ids if (each := catalog.names.by_id.get(id)) and each.dimension in SCOPES]
    if len(entities) < len(entity_ids):
        raise Problem(_("The account has no such plan or product."))
    return suggest(
        catalog,
        Subject(title.strip(), entities),
        period or usual_period(catalog, context.today),
        target_roi or (goals_for(context.member, account).target_roi if account else None),
        [kind for kind in KINDS if kind in kinds],
    )
