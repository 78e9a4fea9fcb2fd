"""Whether two questions ask the same."""

from hashlib import blake2b

from apps.core.text import fold


def words_of(question: str) -> frozenset[str]:
    return frozenset(each for each in fold(question) if each.isalnum())


def alike(first: str, second: str) -> bool:
    return words_of(first) == words_of(second)


def keys_of(question: str) -> list[int]:
    """Questions that are alike share one of these, so that an index finds them."""
    return [int.from_bytes(blake2b("".join(sorted(words_of(question))).encode(), digest_size=8).digest(), signed=True)]
