"""Lays results out as a card."""

from datetime import date
from typing import Literal

from django.utils.translation import gettext as _

from apps.ads.language.setting import Ask
from apps.ads.language.wording import measure_words, period_words
from apps.ads.models import AdAccount
from apps.ads.query.catalog import catalog_of
from apps.ads.query.result import Result
from apps.ads.query.spec import COMPARED
from apps.ads.vocabulary import LOWER_IS_BETTER, Metric
from apps.agents.data.chart import chart_of
from apps.agents.data.chips import chips, next_questions
from apps.agents.data.columns import columns_of, figure, format_of, measures_of
from apps.agents.data.notes import notes
from apps.agents.data.summary import summary
from apps.cards.blocks import Block, Buttons, Figure, Figures, Table, Text


def blocks_for(results: list[tuple[Ask, Result]], account: AdAccount, today: date) -> list[Block]:
    catalog = catalog_of(account)
    blocks: list[Block] = []
    for ask, result in results:
        blocks.append(Text(text=summary(ask, result)))
        blocks += [note for note in notes(result, today) if note not in blocks]
        if ask.inner:
            continue
        chart = chart_of(result, ask.chart)
        if result.rows and not result.query.by and ask.chart != "none":
            blocks.append(tiles(result))
        blocks += [chart] if chart else []
        if result.rows and (result.query.by or ask.chart == "none"):
            blocks.append(Table(title=title_of(result), columns=columns_of(result), rows=result.rows))
        blocks.append(chips(result, catalog, ask.name))
        if result is results[-1][1] or not result.source:
            questions = next_questions(result, catalog, ask.name, bool(chart), today)
            blocks += [Buttons(items=questions)] if questions else []
    if ignored := results[-1][0].ignored:
        blocks.append(Text(text=_("Not used for this answer: %(words)s") % {"words": " / ".join(ignored)}, tone="note"))
    if account.simulated:
        blocks.append(Text(text=_("These figures are simulated."), tone="note"))
    return blocks


def title_of(result: Result) -> str:
    labels = [*result.query.by, *result.query.named_metrics[:3]]
    return f"{' · '.join(str(each.label) for each in labels)} ({period_words(result.query.period)})"


def tiles(result: Result) -> Figures:
    row = result.rows[0]
    return Figures(
        items=[
            Figure(
                label=measure_words(measure),
                value=row[measure.key],
                format=format_of(measure.metric, measure.aspect),
                currency=result.currency,
                previous=figure(row, f"{measure.key}_previous"),
                change_rate=figure(row, f"{measure.key}_change_rate"),
                better=better(measure.metric),
            )
            for measure in measures_of(result)
            if measure.aspect not in COMPARED
        ]
    )


def better(metric: Metric) -> Literal["higher", "lower"] | None:
    return None if metric == Metric.SPEND else "lower" if metric in LOWER_IS_BETTER else "higher"
