"""How sure a share of a few cases is."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Share:
    passed: float
    scored: int

    @property
    def value(self) -> float | None:
        return self.passed / self.scored if self.scored else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's, at 95%. Unlike the normal one, it has a width when all cases pass."""
        if (share := self.value) is None:
            return None
        pull = Z * Z / self.scored
        half = Z * math.sqrt(share * (1 - share) / self.scored + pull / (4 * self.scored))
        low, high = ((share + pull / 2 + side * half) / (1 + pull) for side in (-1, 1))
        return 0.0 if share == 0 else low, 1.0 if share == 1 else high


def sign_test(wins: int, losses: int) -> float:
    """The exact chance of a split at least as uneven, either way, between equals. Ties say nothing."""
    pairs = wins + losses
    ways = tail = 1
    for fewer in range(min(wins, losses)):
        ways = ways * (pairs - fewer) // (fewer + 1)
        tail += ways
    return min(1.0, 2 * tail / (1 << pairs))


def kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Cohen's: agreement beyond chance. There is none to measure when both judges always say one thing."""
    ours, theirs = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    by_chance, whole = sum(ours[verdict] * theirs[verdict] for verdict in ours), len(pairs) ** 2
    agreed = sum(one == other for one, other in pairs) * len(pairs)
    return (agreed - by_chance) / (whole - by_chance) if by_chance < whole else None
