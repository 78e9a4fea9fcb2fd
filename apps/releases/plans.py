"""How widely a version is released."""

from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from apps.core.errors import Problem

ALL = 100
STAGES = (5, 25, ALL)
MOST_STAGES = 10
USES, LEAST_USES, MOST_USES = 30, 5, 500


@dataclass(frozen=True)
class Plan:
    """`Plan()` climbs the usual stages by itself. `Plan(percent=20)` holds. At 100, the version is simply published."""

    percent: int | None = None
    stages: tuple[int, ...] = STAGES
    # Of the canary, in each stage.
    uses: int = USES

    def __post_init__(self) -> None:
        if self.percent is not None and not 1 <= self.percent <= ALL:
            raise Problem(_("A percent is a whole number from 1 to 100."))
        rises = all(low < high for low, high in pairwise((0, *self.stages)))
        if not (rises and self.stages[-1:] == (ALL,) and len(self.stages) <= MOST_STAGES):
            message = _("Stages are up to %(limit)d rising percents that end in 100, such as 5, 25, 100.")
            raise Problem(message % {"limit": MOST_STAGES})
        if not LEAST_USES <= self.uses <= MOST_USES:
            raise Problem(
                _("A stage needs from %(least)d to %(most)d uses.") % {"least": LEAST_USES, "most": MOST_USES}
            )

    @property
    def first(self) -> int:
        return self.percent or self.stages[0]


AT_ONCE = Plan(percent=ALL)
