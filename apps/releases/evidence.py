"""What the latest uses of the two sides say about a canary."""

from dataclasses import dataclass
from itertools import takewhile
from math import comb
from statistics import quantiles
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.releases.models import Observation, Outcome

# The latest uses of each side that are weighed.
WINDOW = 500
# Failures on inputs that the stable version can handle: so many in a row, or twice as many in all, are plain.
PLAIN = 5
# Short of 50, to leave room for the uses that other processes have already begun.
MOST_FAILURES = 40
# The test is repeated after each failure, so a single one must be strict.
BY_CHANCE = 0.001
# Uses of the stable side that a comparison needs.
BASELINE = 10
# How much oftener than the stable side a passing stage may fail.
TOLERANCE = 0.02
# Latency is that of the latest good uses, so that a canary that turns slow is not hidden by its past.
LEAST_TIMED, MOST_TIMED = 20, 100
# A percentile, and the factor and the milliseconds by both of which the canary may not exceed the stable side there.
SLOWNESS = ((50, 2, 50), (90, 3, 500))


class Use(NamedTuple):
    outcome: str
    shared: bool | None
    duration_ms: float
    percent: int
    error: str


@dataclass(frozen=True)
class Tally:
    """The newest use is first."""

    uses: list[Use]

    @property
    def failures(self) -> list[Use]:
        return [each for each in self.uses if each.outcome != Outcome.OK]

    @property
    def missing(self) -> int:
        return sum(each.outcome == Outcome.MISSING for each in self.uses)

    @property
    def errors(self) -> int:
        return len(self.failures) - self.missing

    @property
    def rate(self) -> float:
        return len(self.failures) / len(self.uses) if self.uses else 0

    @property
    def times(self) -> list[float]:
        return [each.duration_ms for each in self.uses if each.outcome == Outcome.OK][:MOST_TIMED]

    @property
    def median_ms(self) -> float | None:
        return self.percentile(50) if self.times else None

    def percentile(self, percent: int) -> float:
        # Doubled, since `quantiles` needs two values.
        return quantiles(self.times * 2, n=100, method="inclusive")[percent - 1]


@dataclass(frozen=True)
class Evidence:
    canary: Tally
    stable: Tally

    def fault(self) -> str:
        """Why the canary must go, if it must."""
        if self._fails_on_its_own() or self._fails_oftener():
            message = _(
                "%(failed)d of its last %(uses)d uses failed, against %(theirs)d of %(others)d on the stable side."
            )
            counts = {"failed": len(self.canary.failures), "uses": len(self.canary.uses)}
            counts |= {"theirs": len(self.stable.failures), "others": len(self.stable.uses)}
            return f"{message % counts} {self.canary.failures[0].error}".strip()
        return self._slowness()

    def stage(self, percent: int) -> Tally:
        return Tally([each for each in self.canary.uses if each.percent == percent])

    def passes(self, percent: int, uses: int) -> bool:
        """A stage that neither passes nor has a fault goes on."""
        stage = self.stage(percent)
        if len(stage.uses) < uses or len(self.stable.uses) < BASELINE or not stage.times:
            return False
        own = sum(each.shared is False for each in stage.failures) / len(stage.uses)
        is_slow = bool(self.stable.times and self._excess())
        return own <= TOLERANCE and stage.rate <= self.stable.rate + TOLERANCE and not is_slow

    def _fails_on_its_own(self) -> bool:
        own = [each.outcome != Outcome.OK and each.shared is False for each in self.canary.uses]
        return len(list(takewhile(bool, own))) >= PLAIN or sum(own) >= 2 * PLAIN

    def _fails_oftener(self) -> bool:
        failed, theirs = len(self.canary.failures), len(self.stable.failures)
        if failed >= MOST_FAILURES and self.canary.rate > 2 * self.stable.rate:
            return True
        # A stable version that has hardly been used, and has not failed, is taken to work.
        others = len(self.stable.uses) if theirs else max(len(self.stable.uses), BASELINE)
        return failed >= PLAIN and chance(failed, len(self.canary.uses), theirs, others) < BY_CHANCE

    def _slowness(self) -> str:
        if len(self.canary.times) < LEAST_TIMED or len(self.stable.times) < BASELINE or not (slow := self._excess()):
            return ""
        message = _("It took %(ours)d ms where the stable version took %(theirs)d ms.")
        return message % {"ours": slow[0], "theirs": slow[1]}

    def _excess(self) -> tuple[float, float] | None:
        for percent, factor, margin in SLOWNESS:
            ours, theirs = self.canary.percentile(percent), self.stable.percentile(percent)
            if ours > max(theirs * factor, theirs + margin):
                return ours, theirs
        return None


def chance(failed: int, uses: int, theirs: int, others: int) -> float:
    """That at least so many of the failures would fall to the canary if the sides were alike: Fisher's exact test."""
    total = failed + theirs
    ways = sum(comb(uses, ours) * comb(others, total - ours) for ours in range(failed, min(uses, total) + 1))
    return ways / comb(uses + others, total)


def evidence_of(rollout_id: UUID) -> Evidence:
    def tally(is_canary: bool) -> Tally:
        rows = newest(rollout_id, is_canary).values_list("outcome", "shared", "duration_ms", "percent", "error")
        return Tally([Use(*row) for row in rows[:WINDOW]])

    return Evidence(tally(True), tally(False))


def forget_old(rollout_id: UUID) -> None:
    for is_canary in (True, False):
        Observation.objects.filter(id__in=newest(rollout_id, is_canary).values("id")[WINDOW:]).delete()


def newest(rollout_id: UUID, is_canary: bool) -> QuerySet[Observation]:
    return Observation.objects.filter(rollout=rollout_id, is_canary=is_canary).order_by("-created_at")
