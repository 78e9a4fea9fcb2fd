import random
import re
from collections.abc import Sequence
from itertools import cycle, islice

from django.utils import timezone

from apps.tools.samples.questions import key_of
from apps.tools.samples.variation import dates, values, wording
from apps.tools.samples.variation.lexicon import Options, synonyms_for
from apps.tools.samples.variation.seed import Change, Seed, Spot
from apps.tools.slots import fill
from apps.tools.tool import Tool

TRIES = 5  # for each question wanted
MOST_CHANGES = 3
STUTTER = re.compile(r"([\u3400-\u9fff]{1,4})\1|\b([a-z]+) \2\b", re.IGNORECASE)


def vary(tool: Tool, seeds: Sequence[str], count: int) -> list[str]:
    """Up to `count`, from each seed in turn. They are drawn at random, so another call gives others."""
    texts = random.sample(seeds, min(len(seeds), count * TRIES))
    synonyms = synonyms_for("\n".join(texts))
    names = values.quoted_in(texts)
    readings = ((seed, spots) for seed in map(Seed, texts) if (spots := spots_in(seed, tool, names, synonyms)))
    seen, found = set(map(key_of, seeds)), []
    for seed, spots in islice(cycle(readings), count * TRIES):
        text = seed.changed(drawn(spots))
        if (key := key_of(text)) not in seen and is_sound(text, seed.text, tool):
            found.append(text)
        seen.add(key)
        if len(found) == count:
            break
    return found


def spots_in(seed: Seed, tool: Tool, names: Sequence[str], synonyms: Options) -> list[Spot]:
    """The order matters: each finder sees only what those before it have left."""
    spots = [
        *values.names(seed, names),
        *dates.dates(seed),
        *values.ids(seed),
        *values.choices(seed, tool.parameters),
        *values.quantities(seed),
        *wording.opening(seed),
        *wording.synonyms(seed, synonyms),
    ]
    return [spot for spot in spots if spot]


def drawn(spots: list[Spot]) -> Change:
    """More changes are likelier than one, since a near copy teaches recall little."""
    sizes = range(1, min(len(spots), MOST_CHANGES) + 1)
    (size,) = random.choices(sizes, weights=sizes)
    return {span: text for spot in random.sample(spots, size) for span, text in random.choice(spot).items()}


def is_sound(text: str, seed: str, tool: Tool) -> bool:
    """It does not stutter, as 推广推广计划 does, and the tool can still read every argument that the seed gave."""
    if len(STUTTER.findall(text)) > len(STUTTER.findall(seed)):
        return False
    before, after = (fill(tool.parameters, each, timezone.localdate()).arguments for each in (seed, text))
    return before.keys() <= after.keys()
