"""How the advisor's agents put sentences and figures together."""

from apps.ads.vocabulary import Metric
from apps.agents.data.columns import format_of


def sentences(*parts: str) -> str:
    """A Chinese full stop or colon carries its own space."""
    return "".join(part + ("" if part.endswith(("。", "：")) else " ") for part in parts if part).strip()


def rounded(metric: Metric, value: float | None) -> float | None:
    """Nobody wants hundredths of an impression."""
    return round(value) if value is not None and format_of(metric) == "count" and abs(value) >= 100 else value
