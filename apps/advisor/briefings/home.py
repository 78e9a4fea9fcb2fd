"""What the home page shows beside the chat."""

from dataclasses import dataclass

from apps.accounts.models import Member
from apps.ads.models import AdAccount
from apps.advisor.briefings.models import BRIEFINGS, Briefing
from apps.advisor.inspection.models import Finding
from apps.advisor.inspection.reading import open_findings
from apps.cards.blocks import Chart, Figures, Text
from apps.cards.drawing import tile

MOST_TILES = 4


@dataclass(frozen=True)
class Glance:
    account: AdAccount
    briefing: Briefing | None
    findings: list[Finding]

    @property
    def opening(self) -> Text | None:
        """Its warning, or else its first sentence."""
        blocks = self.briefing.card.blocks if self.briefing else []
        return next((each for each in blocks if isinstance(each, Text)), None)

    @property
    def tiles(self) -> list[dict[str, str]]:
        blocks = self.briefing.card.blocks if self.briefing else []
        return [tile(figure) for each in blocks if isinstance(each, Figures) for figure in each.items[:MOST_TILES]]

    @property
    def trend(self) -> dict[str, object] | None:
        """The chart's first series as bars, which spares the home page the script of a real chart."""
        blocks = self.briefing.card.blocks if self.briefing else []
        if not (chart := next((each for each in blocks if isinstance(each, Chart)), None)):
            return None
        values = [max(value or 0, 0) for value in chart.series[0].values]
        heights = [round(100 * value / (max(values) or 1)) for value in values]
        return {"label": chart.series[0].label, "title": chart.title, "heights": heights}


def glance_at(member: Member, account: AdAccount | None) -> Glance | None:
    """In two queries."""
    if not account:
        return None
    briefing = Briefing.visible_to(member).filter(account=account, kind__in=BRIEFINGS).first()
    return Glance(account, briefing, open_findings(member, account))
