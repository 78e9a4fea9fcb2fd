"""First questions to click, chosen so that the account's reports can answer them."""

from datetime import date, timedelta

from django.utils.translation import gettext as _

from apps.ads.language.when import last_week_of
from apps.ads.language.wording import period_words
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.ads.query.cuts import extent
from apps.ads.vocabulary import DEPTH, Dimension, Metric
from apps.cards.blocks import Question
from apps.phrases.period import Period


def suggested_questions(account: AdAccount | None, today: date | None = None) -> list[Question]:
    holdings = [holding for holding in catalog_of(account).holdings if holding.spans] if account else []
    if not account or not holdings:
        return []
    main = min(
        holdings, key=lambda each: (each.partial, not each.daily, -max(each.spans)[1].toordinal(), len(each.dimensions))
    )
    span, yesterday = extent([main]), (today or account.today()) - timedelta(1)
    period = last_week_of(min(span.end, yesterday)) if main.daily and span.start <= yesterday else span
    metric = next((metric for metric in Metric if metric in main.metrics), Metric.SPEND)
    rows = Dimension.CAMPAIGN if Dimension.CAMPAIGN in main.dimensions else None
    rows = rows or max(main.dimensions, key=DEPTH.__getitem__, default=None)
    words = {
        "period": _("last 7 days") if period == last_week_of(yesterday) else period_words(period),
        "metric": metric.label,
        "rows": rows.label.lower() if rows else "",
    }
    whole, earns = not main.partial, {Metric.SPEND, Metric.REVENUE} <= main.metrics
    offers = [
        (whole, _("Overview, %(period)s")),
        (rows, _("Top 3 %(rows)ss by %(metric)s, %(period)s")),
        (whole and main.daily, _("Daily %(metric)s, %(period)s")),
        (rows and earns, _("Which %(rows)s had the lowest ROI, %(period)s?")),
        (whole and main.daily and covers(span, period.previous()), _("Diagnose my account")),
        (whole and earns and rows == Dimension.CAMPAIGN, _("How can I improve my ROI?")),
    ]
    return [Question(label=text % words, ask=text % words) for fits, text in offers if fits]


def covers(span: Period, period: Period) -> bool:
    return span.start <= period.start
