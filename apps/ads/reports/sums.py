"""Adding up rows, and knowing a row that is only the sum of others."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from itertools import repeat
from operator import add

from apps.ads.reports.dates import Span
from apps.ads.reports.report import Named, Row

# Platforms round each row, so their totals differ a little from ours.
TOLERANCE = Decimal("0.01")


def summed(
    spans: Iterable[Span | None], entities: Iterable[tuple[Named, ...]], values: Iterable[tuple[Decimal, ...]]
) -> list[Row]:
    # Every day has much the same entities. Sharing their tuples halves the memory, and the garbage collector's work.
    shared: dict[tuple[Named, ...], tuple[Named, ...]] = {}
    sums: dict[Span | None, dict[tuple[Named, ...], tuple[Decimal, ...]]] = defaultdict(dict)
    for span, names, figures in zip(spans, entities, values, strict=True):
        earlier = sums[span].setdefault(shared.setdefault(names, names), figures)
        if earlier is not figures:
            sums[span][names] = tuple(map(add, earlier, figures))
    rows: list[Row] = []
    for span, by_names in sums.items():
        start, end = span or (None, None)
        rows += map(Row._make, zip(repeat(start), repeat(end), by_names, by_names.values()))
    return rows


def unlabelled_totals(nameless: list[int], spans: list[Span | None], columns: list[list[Decimal]]) -> set[int]:
    """Which of the rows without a name are totals. The others are figures that belong to no campaign."""
    if not nameless:
        return set()
    skipped = set(nameless)
    by_span: dict[Span | None, list[Decimal]] = defaultdict(lambda: [Decimal(0)] * len(columns))
    for place, span in enumerate(spans):
        if place not in skipped:
            by_span[span] = [total + column[place] for total, column in zip(by_span[span], columns, strict=True)]
    inside = {
        outer: [sums for span, sums in by_span.items() if not outer or not span or outer.holds(span)]
        for outer in {spans[place] for place in nameless}
    }
    totals = set()
    for place in nameless:
        within = inside[spans[place]]
        index = next((index for index, column in enumerate(columns) if column[place]), 0)
        value, others = columns[index][place], sum(sums[index] for sums in within)
        # A total for the whole table may also count what is not listed, such as deleted ads.
        frames = len(within) == len(by_span) and (place in (0, len(spans) - 1) or spans[place] is None)
        if abs(value - others) <= abs(value) * TOLERANCE or (frames and within and value > others):
            totals.add(place)
    return totals
