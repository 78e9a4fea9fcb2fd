"""The statistical check: has one factor of a plan left its usual level, and is it still away?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from apps.ads.vocabulary import Metric, sums_behind
from apps.advisor.history import Days, Series, Sums, value_of
from apps.advisor.inspection.plans import Plan, before, last
from apps.advisor.inspection.signs import Kind, Sign
from apps.advisor.noise import compare

# A shift that outlasts the longest window becomes the usual level.
LONGEST_WINDOW = 10
USUAL_DAYS, FEWEST_USUAL_DAYS = 21, 7
# Smaller shifts are not worth an alarm, however sure. benchmarks/inspection.py measures what these give.
SMALLEST_RATIO, SMALLEST_OUTCOME_RATIO = 1.5, 1.8
ALPHA = 0.025
RECOVERY_DAYS = 3

VOLUMES = (Metric.IMPRESSIONS, Metric.CLICKS, Metric.SPEND)
RATES = (Metric.CTR, Metric.CPC, Metric.CVR, Metric.AOV)
# Products of the factors. Several can each move a little, and some reports lack the columns between.
OUTCOMES = (Metric.SPEND, Metric.ROI)
# A sale brings traffic, dearer clicks and discounts. It does not explain a fall in these.
WATCHED_IN_SALES = (*VOLUMES, Metric.CTR, Metric.CVR)


@dataclass(frozen=True, eq=False)
class Window:
    """The latest days and the usual ones before them, with a mean day of each."""

    days: Days
    usual: Days
    now: Sums
    was: Sums


def shifts(plan: Plan, among: int) -> Iterator[Sign]:
    """`among` plans are looked at, and the chance of a false alarm is shared between them."""
    volume = [metric for metric in VOLUMES if plan.has(metric)][:1]
    metrics = [each for each in dict.fromkeys([*volume, *RATES, *OUTCOMES]) if plan.has(*sums_behind(each))]
    windows = list(windows_of(plan)) if plan.judged[-1] else []
    for metric in metrics:
        if found := list(candidates(plan, metric, windows, among * len(metrics))):
            _distance, window = max(found, key=itemgetter(0))
            if not has_recovered(plan, metric, window):
                yield sign_of(plan, metric, window)


def mean_day(series: Series, days: Days) -> Sums:
    count = int(days.sum())
    return {metric: total / count for metric, total in series.sums(days).items()}


def windows_of(plan: Plan) -> Iterator[Window]:
    days = plan.judged if plan.on_sale[-1] else plan.ordinary
    for length in range(1, min(LONGEST_WINDOW, int(days.sum())) + 1):
        window = last(days, length)
        usual = last(plan.ordinary & before(window), USUAL_DAYS)
        if usual.sum() >= FEWEST_USUAL_DAYS:
            yield Window(window, usual, mean_day(plan.series, window), mean_day(plan.series, usual))


def candidates(plan: Plan, metric: Metric, windows: list[Window], among: int) -> Iterator[tuple[float, Window]]:
    """The windows that stand out, each after how far it does."""
    in_sale = bool(plan.on_sale[-1])
    smallest = SMALLEST_OUTCOME_RATIO if metric in OUTCOMES else SMALLEST_RATIO
    for window in () if in_sale and metric not in WATCHED_IN_SALES else windows:
        was, now = value_of(metric, window.was), value_of(metric, window.now)
        if not was or now is None or was / smallest < now < was * smallest or (in_sale and now > was):
            continue
        # A fall must stand even if late orders come in. A rise stands without them.
        series = plan.series if now > was else plan.settled
        move = compare(series, metric, window.usual, window.days, unusual=~plan.ordinary)
        if move.is_real(ALPHA, among) and (move.z > 0) == (now > was):
            yield abs(move.z), window


def has_recovered(plan: Plan, metric: Metric, window: Window) -> bool:
    """The last days differ from the rest of the window, and are nearer to the usual level than to that."""
    usual = value_of(metric, window.was) or 0
    for length in range(1, min(RECOVERY_DAYS + 1, int(window.days.sum()))):
        latest = last(window.days, length)
        away = window.days & ~latest
        was, now = (value_of(metric, mean_day(plan.series, days)) for days in (away, latest))
        if was is None or now is None or (now > math.sqrt(max(usual * was, 0))) == (was > usual):
            continue
        # The shift itself would pass for noise, so its days teach nothing.
        if compare(plan.series, metric, away, latest, unusual=~plan.ordinary | window.days).is_real():
            return True
    return False


def sign_of(plan: Plan, metric: Metric, window: Window) -> Sign:
    usual, value = value_of(metric, window.was), value_of(metric, window.now)
    assert usual
    assert value is not None
    rose = value > usual
    named = {(Metric.CPC, True): Kind.DEAR_CLICKS, (Metric.CTR, False): Kind.FADING_CTR}
    kind = named.get((metric, rose), Kind.SPIKE if rose else Kind.DROP)
    if is_welcome(metric, rose):
        stake = 0.0
    elif rose:
        stake = plan.daily(Metric.SPEND, window.days) * (1 - usual / value)
    else:
        stake = plan.worth(window.usual) * (1 - value / usual)
    return plan.sign(kind, window.days, stake, metric=metric, value=value, usual=usual)


def is_welcome(metric: Metric, rose: bool) -> bool:
    """It costs nothing, though it may still be an error in tracking."""
    return metric in (Metric.CVR, Metric.AOV, Metric.ROI) if rose else metric == Metric.CPC
