"""From two periods' figures to a diagnosis. It reads no database."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
from django.utils.translation import gettext as _

from apps.ads.vocabulary import LOWER_IS_BETTER, RATIOS, Metric
from apps.advisor.diagnosis.comparison import Comparison
from apps.advisor.diagnosis.result import MIX, Cause, Diagnosis, Direction, Evidence, Factor, Part, State, Trend
from apps.advisor.diagnosis.split import FUNNELS, Step
from apps.advisor.history import Series, value_of
from apps.advisor.noise import onset

# The chances of a false alarm: from the total, and from all the plans' factors together.
TOTAL_ALPHA, PLANS_ALPHA = 0.03, 0.02
# Once the total is known to have moved, its largest parts need less proof.
PART_ALPHA = 0.05
# A cause moves the metric by at least this share of its level, and makes this share of a real change.
LEAST_EFFECT, LEAST_SHARE = 0.01, 0.12
# Where the total may be chance, only more than that is worth an advertiser's attention.
LEAST_HIDDEN_EFFECT, LEAST_HIDDEN_SHARE = 0.03, 0.25
MOST_CAUSES = 3
LEARNING_DAYS = 3
ATTRIBUTION_DAYS = 3
TREND_DAYS = 28
FEW_EVENTS = 30
ATTRIBUTED = frozenset({Metric.ORDERS, Metric.REVENUE})
EVIDENCE = (
    *(Metric.SPEND, Metric.IMPRESSIONS, Metric.CTR, Metric.CLICKS, Metric.CPC),
    *(Metric.CVR, Metric.ORDERS, Metric.AOV, Metric.REVENUE, Metric.ROI),
)


@dataclass(frozen=True, eq=False)
class Piece:
    """A part, and where it came from. One that is summed over all plans has no row."""

    part: Part
    row: int | None
    series: Series
    step: Step
    p: float


def explain(comparison: Comparison, today: date, asked: Direction | None = None) -> Diagnosis:
    metric, whole = comparison.metric, comparison.history.total
    old, new = comparison.sums(whole)
    headline = evidence_of(comparison, metric)
    before, after = headline.before, headline.after
    move = comparison.move(whole, metric)
    change = None if before is None or after is None else after - before
    # A pattern of weekdays can hide a change, or make one; only a change that shows is called real.
    is_real = move.is_real(TOTAL_ALPHA) and (change is None or change * move.z > 0)
    pieces = pieces_of(comparison) if change is not None and comparison.history.ids else []
    level = max(abs(before or 0), abs(after or 0))
    if is_real:
        pieces, found = by_share(comparison, pieces, change or 0, level)
    else:
        pieces, found = by_proof(pieces, change or 0, level, asked)
    factors: dict[Factor, float] = defaultdict(float)
    for piece in pieces:
        factors[piece.part.factor] += piece.part.contribution
    began = onset(whole, metric, comparison.before | comparison.after, move.z > 0) if is_real else None
    shown = [
        each for each in dict.fromkeys([*EVIDENCE, metric]) if set(RATIOS.get(each, (each,))[:2]) <= set(old | new)
    ]
    return Diagnosis(
        metric=metric,
        significant=is_real or bool(found),
        rows=[piece.part for piece in pieces],
        period=comparison.period,
        against=comparison.against,
        by=comparison.history.by,
        asked=asked,
        days=comparison.days,
        per_day=comparison.per_day,
        before=before,
        after=after,
        change=change,
        change_rate=headline.change_rate,
        total_is_real=is_real,
        usual_swing=move.usual,
        few=few_events(comparison),
        back_to=level_returned_to(comparison, before, after) if is_real else None,
        began=day_of(comparison, began),
        factors=factors,
        causes=[cause_of(comparison, piece, change if is_real else None, today) for piece in found],
        evidence=[evidence_of(comparison, each) for each in shown],
        trend=trend_of(comparison, whole, metric),
        missing=[column for column in FUNNELS[metric] if column not in old],
    )


def evidence_of(comparison: Comparison, metric: Metric) -> Evidence:
    before, after = (value_of(metric, sums) for sums in comparison.sums(comparison.history.total))
    rate = (after - before) / abs(before) if before and after is not None else None
    return Evidence(metric=metric, before=before, after=after, change_rate=rate)


def level_returned_to(comparison: Comparison, before: float | None, after: float | None) -> float | None:
    """The level of the weeks before both periods, when it is the earlier period that stands apart from it."""
    history, metric = comparison.history, comparison.metric
    places, first = np.arange(history.period.days), np.argmax(comparison.before | comparison.after)
    days = history.covered & (first - TREND_DAYS <= places) & (places < first)
    level = history.total.value(metric, days) if days.sum() >= TREND_DAYS / 2 else None
    if not level or before is None or after is None:
        return None
    if metric not in RATIOS:
        level *= (1 if comparison.per_day else comparison.days[1]) / int(days.sum())
    return level if abs(after - level) < abs(before - level) / 2 else None


def few_events(comparison: Comparison) -> Evidence | None:
    counted = [step.over for step in comparison.funnel.steps if step.over not in (Metric.SPEND, Metric.REVENUE)]
    if not counted:
        return None
    before, after = (comparison.history.total.sums(days)[counted[-1]] for days in (comparison.before, comparison.after))
    few = Evidence(metric=counted[-1], before=before, after=after, change_rate=None)
    return few if before + after < 2 * FEW_EVENTS else None


def pieces_of(comparison: Comparison) -> list[Piece]:
    history, funnel = comparison.history, comparison.funnel
    pieces = [
        piece_of(comparison, row, step, contribution)
        for row, contributions in enumerate(funnel.split(*comparison.plans))
        for step, contribution in zip(funnel.steps, contributions, strict=True)
        if abs(contribution) > 1e-13
    ]
    # With a single plan, each factor is still one more look.
    looks = len(pieces) if len(history.ids) > 1 else len(funnel.steps)
    for piece in pieces:
        piece.part.real = piece.p < PLANS_ALPHA / looks
    return pieces


def piece_of(comparison: Comparison, row: int | None, step: Step, contribution: float) -> Piece:
    history = comparison.history
    series = together(comparison, step) if row is None else history.series(row)
    before, after = (step.value(sums) for sums in comparison.sums(series))
    if step.factor == MIX:
        wholes = [sums[step.over] for sums in comparison.sums(history.total)]
        before, after = ((own or 0) / whole if whole else 0 for own, whole in zip((before, after), wholes, strict=True))
    move = comparison.move(series, *measured(step))
    # A share that moved only because other plans did is their doing.
    p = move.p if move.z * ((after or 0) - (before or 0)) > 0 else 1.0
    state = state_of(comparison, series) if not step.under else "running"
    if state != "running" and (state == "started") != ((after or 0) > (before or 0)):
        state = "running"
    part = Part(
        campaign=_("All together") if row is None else history.names[row],
        campaign_id=None if row is None else history.ids[row],
        factor=step.factor,
        per=step.per,
        contribution=contribution,
        before=before,
        after=after,
        state=state,
    )
    return Piece(part, row, series, step, p if state == "running" else 0.0)


def together(comparison: Comparison, step: Step) -> Series:
    """A rate is taken over the plans that ran throughout: one new plan can turn the account's rate the other way."""
    history = comparison.history
    rows = [
        row
        for row in range(len(history.ids))
        if not step.under or state_of(comparison, history.series(row)) == "running"
    ]
    return replace(history.total, columns={name: values[rows].sum(axis=0) for name, values in history.columns.items()})


def measured(step: Step) -> tuple[Metric, Metric | None]:
    """The metric whose days show a step's move, and what it is taken per."""
    return (step.over, None) if step.factor == MIX else (step.factor, step.per)


def state_of(comparison: Comparison, series: Series) -> State:
    """A plan that runs only now and then has neither started nor stopped."""
    active = series.active[series.covered]
    places = np.flatnonzero(active)
    if not len(places):
        return "running"
    before, after = (days[series.covered] for days in (comparison.before, comparison.after))
    steady = float(active[places[0] : places[-1] + 1].mean())
    # So many idle days in a row would be rare for it.
    rare = max(1.0, math.log(0.01) / math.log(max(1 - steady, 1e-9))) if len(places) > 2 else 7
    if active[before].any() and not active[after].any() and active[before].mean() > 0.7 and after.sum() > 1:
        return "stopped"
    if active[after].any() and not active[before].any() and active[after].mean() > 0.7 and before.sum() > 1:
        return "started"
    if places[-1] < np.flatnonzero(after)[-1] - rare:
        return "stopped"
    return "started" if places[0] > max(np.argmax(before), rare) else "running"


Chosen = tuple[list[Piece], list[Piece]]


def by_share(comparison: Comparison, pieces: list[Piece], change: float, level: float) -> Chosen:
    """The total really moved: its largest parts come first, and those that are not chance are its causes."""
    pieces = sorted(pieces, key=lambda piece: -piece.part.contribution * change)
    least = max(LEAST_EFFECT * level, LEAST_SHARE * abs(change))
    large = [piece for piece in pieces if abs(piece.part.contribution) >= least and piece.p < PART_ALPHA]
    found = [piece for piece in large if piece.part.contribution * change > 0]
    for step in comparison.funnel.steps:
        if shared := shared_move(comparison, pieces, step, change):
            found = [shared, *(piece for piece in found if piece.step != step)]
    found.sort(key=lambda piece: -abs(piece.part.contribution))
    # Something real that pulled the other way, and hid part of the change.
    against = [piece for piece in reversed(large) if piece.part.real and piece.part.contribution / change < -0.25]
    return pieces, [*found[:MOST_CAUSES], *against[:1]]


def shared_move(comparison: Comparison, pieces: list[Piece], step: Step, change: float) -> Piece | None:
    """One factor that moved in many plans, none of which holds most of its move."""
    parts = [piece.part.contribution / change for piece in pieces if piece.step == step]
    plans, share = sum(part > 0 for part in parts), sum(parts)
    if step.factor == MIX or plans < 3 or share < max(0.3, 0.6 * sum(map(abs, parts)), 2 * max(parts)):
        return None
    piece = piece_of(comparison, None, step, share * change)
    piece.part.real = piece.p < PART_ALPHA
    # The total is known to have moved, which is proof enough of a factor that makes nearly all of it.
    return piece if piece.part.real or (share > 0.8 and piece.p < 0.3) else None


def by_proof(pieces: list[Piece], change: float, level: float, asked: Direction | None) -> Chosen:
    """The total's move may be chance, and chance explains nothing: what really moved within it comes first."""
    least = max(LEAST_HIDDEN_EFFECT * level, LEAST_HIDDEN_SHARE * abs(change))
    way = change if asked is None else 1 if asked == "up" else -1
    found = [piece for piece in pieces if piece.part.real and abs(piece.part.contribution) >= least]
    found.sort(key=lambda piece: (piece.part.contribution * way <= 0, -abs(piece.part.contribution)))
    rest = sorted(
        (piece for piece in pieces if piece not in found), key=lambda piece: -piece.part.contribution * change
    )
    return [*found, *rest], found[:MOST_CAUSES]


def cause_of(comparison: Comparison, piece: Piece, change: float | None, today: date) -> Cause:
    history, metric, part, step = comparison.history, comparison.metric, piece.part, piece.step
    series = piece.series
    cause = Cause(
        **dict(part),
        shared=piece.row is None,
        harmful=None if metric == Metric.SPEND else (part.contribution > 0) == (metric in LOWER_IS_BETTER),
        share=part.contribution / change if change else None,
        began=day_of(comparison, beginning(comparison, series, piece)),
        is_new=is_new(comparison, series),
        trend=trend_of(comparison, series, measured(step)[0]),
    )
    if step.factor == MIX:
        both = comparison.before | comparison.after
        cause.own_level, cause.whole_level = series.value(metric, both), history.total.value(metric, both)
    if step.under and step.over in ATTRIBUTED and step.factor != Metric.AOV and cause.harmful and history.daily:
        settled = comparison.after & (np.array(history.days) < today - timedelta(ATTRIBUTION_DAYS))
        if (settled != comparison.after).any():
            cause.unsettled = not comparison.move(series, *measured(step), after=settled).is_real(0.2)

    funnel, whole = comparison.funnel, comparison.sums(history.total)[1]
    if step.under:
        restored = funnel.restored(*comparison.sums(series), whole, step)
    else:
        restored = funnel.reaching(whole, (value_of(metric, whole) or 0) - part.contribution)
    if restored:
        cause.restored = value_of(metric, restored)
        if funnel.result == Metric.REVENUE:
            gained = restored[Metric.REVENUE] - whole[Metric.REVENUE]
            cause.revenue_at_stake = gained / (1 if comparison.per_day else comparison.days[1])
    return cause


def beginning(comparison: Comparison, series: Series, piece: Piece) -> int | None:
    part, active = piece.part, np.flatnonzero(series.active & series.covered)
    if not series.daily:
        return None
    if part.state == "stopped":
        return int(active[active <= np.flatnonzero(comparison.after)[-1]][-1]) + 1
    if part.state == "started":
        return int(active[active >= np.argmax(comparison.before)][0])
    metric, per = measured(piece.step)
    return onset(series, metric, comparison.before | comparison.after, (part.after or 0) > (part.before or 0), per)


def day_of(comparison: Comparison, place: int | None) -> date | None:
    """When periods lie apart, a change may have begun at any time between them."""
    adjacent = 0 < (comparison.period.start - comparison.against.end).days <= 7
    return comparison.history.day(place) if place is not None and adjacent else None


def is_new(comparison: Comparison, series: Series) -> bool:
    first = int(np.argmax(series.active))
    seen_idle = series.covered[:first].sum() >= LEARNING_DAYS
    return bool(series.daily and seen_idle and comparison.after[first : first + LEARNING_DAYS].any())


def trend_of(comparison: Comparison, series: Series, metric: Metric) -> Trend | None:
    if not series.daily:
        return None
    places = np.flatnonzero(comparison.before | comparison.after)
    shown = slice(max(0, min(places[0], places[-1] + 1 - TREND_DAYS)), places[-1] + 1)
    return Trend(days=comparison.history.days[shown], values=series.by_day(metric)[shown])
