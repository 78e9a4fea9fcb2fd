"""From what was wished to what is to be written."""

from apps.advisor.copy.earlier import Earlier
from apps.advisor.copy.placements import KINDS, LONGEST, Kind, Limit
from apps.advisor.copy.tools import MAX_AVOIDED, MAX_COUNT, MAX_FACTS, Brief
from apps.advisor.copy.wishes import Wish

USUAL: dict[Kind, int] = {"title": 5, "point": 3}
# "Shorter" is this share of the longest line shown.
SHORTER = 0.75


def brief_for(wish: Wish, before: Brief) -> Brief:
    """What the wish does not mention stays as it was."""
    kinds = wish.kinds or tuple(kind for kind in KINDS if kind in before.counts)
    counts = {kind: wish.counts.get(kind) or before.counts.get(kind) or USUAL[kind] for kind in kinds}
    if total := wish.counts.get(None):
        # "Three lines of copy" are three in all.
        points = total // 3 if len(kinds) > 1 else 0
        counts = {kinds[0]: total - points} | ({"point": points} if points else {})
    lengths = {} if wish.placement and wish.kind == "change" else before.lengths
    return Brief.model_validate(
        {
            "facts": "\n".join(filter(None, (before.facts, wish.facts)))[:MAX_FACTS],
            "placement": wish.placement or before.placement,
            "counts": {kind: min(count, MAX_COUNT) for kind, count in counts.items()},
            "lengths": dict.fromkeys(KINDS, wish.length) if wish.length else lengths,
            "style": wish.style or before.style,
            "language": wish.language or before.language,
            "tone": wish.tone or before.tone,
        }
    )


def following(wish: Wish, earlier: Earlier) -> Brief:
    brief = brief_for(wish, earlier.brief)
    if wish.change == "more" or wish.tone:
        brief.avoid = [*earlier.brief.avoid, *earlier.shown][-MAX_AVOIDED:]
    elif wish.change == "longer" and not wish.length:
        brief.lengths, brief.avoid = {}, earlier.shown[:MAX_AVOIDED]
    elif wish.change == "shorter" and not wish.length:
        brief.lengths = {
            kind: Limit(most=min(max(int(size * SHORTER), 1), LONGEST)) for kind, size in earlier.longest.items()
        }
    return brief
