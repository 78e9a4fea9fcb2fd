"""The arithmetic of advice: shrunk returns, diminishing returns, and moves of money that sum to zero."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

# Results grow as this power of spend, which is so when clicks follow the bid in proportion.
ELASTICITY = 0.5
BUDGET_STEP, BID_STEP = 0.2, 0.1
# A return is pulled toward the account's as if this many more orders had come at the account's rate.
PRIOR = 10
# It must differ from the yardstick by this share, and by this many standard errors, to be acted on.
LEAST_GAP, LEAST_ERRORS = 0.1, 1.64


@dataclass(frozen=True)
class Holder:
    """`most` and `least` are multiples of `spend`."""

    spend: float
    rate: float
    least: float
    most: float


def shrunk(rate: float, usual: float, expected: float) -> float:
    """`expected` is the count of orders, or clicks, that its volume would bring at the account's rate."""
    return (rate * expected + usual * PRIOR) / (expected + PRIOR)


def differs(rate: float, yardstick: float, expected: float) -> bool:
    gap = abs(rate / yardstick - 1)
    return gap >= LEAST_GAP and gap * sqrt(expected) >= LEAST_ERRORS


def gain(spend: float, rate: float, move: float) -> float:
    return float(rate * spend * ((1 + move / spend) ** ELASTICITY - 1))


def moves(holders: Sequence[Holder]) -> list[float]:
    """In whole cents. Money moves until its next unit earns the same everywhere, or a step's limit is met."""

    def at(level: float) -> list[float]:
        wanted = ((each.rate / level) ** (1 / (1 - ELASTICITY)) for each in holders)
        return [
            each.spend * (min(max(size, each.least), each.most) - 1) for each, size in zip(holders, wanted, strict=True)
        ]

    if not holders:
        return []
    low, high = min(each.rate for each in holders) / 2, max(each.rate for each in holders) * 2
    for _round in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(at(middle)) > 0 else (low, middle)
    cents = [int(round(move * 100, 6)) for move in at(high)]
    # Rounding toward zero leaves a few cents over, which the larger side gives up so that no limit is passed.
    while excess := sum(cents):
        place = cents.index(max(cents) if excess > 0 else min(cents))
        cents[place] -= min(excess, cents[place]) if excess > 0 else max(excess, cents[place])
    return [each / 100 for each in cents]
