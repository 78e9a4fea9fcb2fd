"""The simulated platform's trace of one request for ads: whether an item was recalled, filtered out, or outranked."""

from dataclasses import dataclass
from zlib import crc32

from pydantic import JsonValue

SLOTS = 4
# The score of the last ad that was shown, and the median of all candidates.
CUTOFF_ECPM, MEDIAN_BID, MEDIAN_PCTR = 36.0, 1.3, 0.032


@dataclass(frozen=True)
class Fate:
    indexed: bool = True
    channel: str | None = "RC_KW"
    filter_code: str | None = None
    bid: float = 1.4
    pctr: float = 0.036


# The demo shop's products come first, so that its own ids show each stage.
FATES = {
    "600100": Fate(bid=2.9, pctr=0.039),
    "600101": Fate(bid=0.8, pctr=0.034),
    "600102": Fate(filter_code="FLT_BUDGET"),
    "600103": Fate(channel="RC_I2I", filter_code="FLT_FREQ"),
    "600104": Fate(channel="RC_U2I", filter_code="FLT_STOCK"),
    "600105": Fate(channel="RC_U2I", bid=1.5, pctr=0.008),
    "600106": Fate(channel=None),
    "600107": Fate(indexed=False, channel=None),
    "600108": Fate(filter_code="FLT_AUDIT"),
    "600109": Fate(channel="RC_I2I", filter_code="FLT_TARGET"),
}


def fate_of(item: str) -> Fate:
    return FATES.get(item) or list(FATES.values())[crc32(item.encode()) % len(FATES)]


def recall(fate: Fate) -> dict[str, JsonValue]:
    return {"indexed": fate.indexed, "recalled": bool(fate.channel), "channel": fate.channel}


def filtering(fate: Fate) -> dict[str, JsonValue] | None:
    return {"passed": not fate.filter_code, "filter_code": fate.filter_code} if fate.channel else None


def ranking(fate: Fate) -> dict[str, JsonValue] | None:
    if not fate.channel or fate.filter_code:
        return None
    ecpm = round(fate.bid * fate.pctr * 1000, 2)
    return {
        "shown": ecpm >= CUTOFF_ECPM,
        "position": max(1, round(SLOTS * CUTOFF_ECPM / ecpm)),
        "slots": SLOTS,
        "ecpm": ecpm,
        "cutoff_ecpm": CUTOFF_ECPM,
        "bid": fate.bid,
        "median_bid": MEDIAN_BID,
        "needed_bid": round(CUTOFF_ECPM / fate.pctr / 1000, 2),
        "pctr": fate.pctr,
        "median_pctr": MEDIAN_PCTR,
    }


# Each gives None for an item that never reached it.
STAGES = {"recall": recall, "filter": filtering, "ranking": ranking}
