"""A release's latest canary, as the page and the API show it."""

from dataclasses import dataclass
from datetime import datetime

from apps.releases.evidence import BASELINE, Tally, evidence_of
from apps.releases.models import Release, Rollout


@dataclass(frozen=True)
class CanarySide:
    version: int
    uses: int
    errors: int
    missing: int
    median_ms: float | None

    @classmethod
    def of(cls, version: int, tally: Tally) -> "CanarySide":
        return cls(version, len(tally.uses), tally.errors, tally.missing, tally.median_ms)


@dataclass(frozen=True)
class CanaryStatus:
    version: int
    state: Rollout.State
    percent: int
    stages: list[int]
    reason: str
    started_at: datetime
    ended_at: datetime | None
    # The canary's uses in this stage, and what a stage needs of each side.
    uses: int
    uses_needed: int
    stable_uses_needed: int
    # The canary, then the stable version, while it runs.
    sides: list[CanarySide]


def status_of(release: Release) -> CanaryStatus | None:
    rollout = release.rollouts.select_related("version").defer("version__content").order_by("-created_at").first()
    if not rollout:
        return None
    uses, sides = 0, []
    if rollout.id == release.rollout_id and release.stable:
        evidence = evidence_of(rollout.id)
        uses = len(evidence.stage(release.percent).uses)
        sides = [
            CanarySide.of(rollout.version.number, evidence.canary),
            CanarySide.of(release.stable.number, evidence.stable),
        ]
    return CanaryStatus(
        version=rollout.version.number,
        state=Rollout.State(rollout.state),
        percent=release.percent,
        stages=rollout.stages,
        reason=rollout.reason,
        started_at=rollout.created_at,
        ended_at=rollout.ended_at,
        uses=uses,
        uses_needed=rollout.uses,
        stable_uses_needed=BASELINE,
        sides=sides,
    )
