"""The same request in other words."""

import re
from collections.abc import Iterable, Iterator

from apps.tools.samples.variation.lexicon import Options, lexicon
from apps.tools.samples.variation.seed import Seed, Spot

ADDED = {True: ("请", "帮我", "麻烦", "请帮我"), False: ("please ", "can you ", "could you ")}


def opening(seed: Seed) -> Iterator[Spot]:
    """The courtesy and the verb that begin a request. Further on, 查询 and “list” are as often nouns."""
    words = lexicon()
    courtesy = word_at(seed, 0, words.courtesies)
    start = courtesy.end() + seed.text.startswith(" ", courtesy.end()) if courtesy else 0
    verb = word_at(seed, start, words.openers)
    command = word_at(seed, start, words.commands)
    # In 上传的名单 and 修改了什么 the verb asks for nothing.
    is_command = command and not seed.text.startswith(("的", "了", "过", "后", "时"), command.end())
    if courtesy:
        # 请 may give way to 帮我 before a command, but not in 请给我 or 请问.
        if is_command or not seed.is_chinese or courtesy[0].startswith("我"):
            yield seed.swaps([courtesy], words.courtesies[courtesy[0].lower()])
        seed.claimed.update(range(courtesy.end()))
    elif is_command and not re.search("请|帮|麻烦|please|多少|什么|怎么|[吗呢?？]$", seed.text):
        yield [
            {(0, 0): each} for each in ADDED[seed.is_chinese] if not (each.endswith("you ") and seed.text.endswith("."))
        ]
    if verb:
        seed.claimed.update(range(*verb.span()))
        yield seed.swaps([verb], words.openers[verb[0].lower()])


def word_at(seed: Seed, start: int, words: Iterable[str]) -> re.Match[str] | None:
    rest = seed.text[start:].lower()
    ends = [start + len(word) for word in words if rest.startswith(word)]
    end = max((each for each in ends if each not in seed.inside_words), default=start)
    is_free = seed.claimed.isdisjoint(range(start, end))
    return re.compile(".+").match(seed.text, start, end) if is_free else None


def synonyms(seed: Seed, options: Options) -> Iterator[Spot]:
    for word, places in seed.claim_words(options).items():
        yield seed.swaps(places, options[word])
