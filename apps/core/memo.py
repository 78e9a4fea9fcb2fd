"""What a turn has worked out, so that its agents and tools do not each work it out again."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

Result = TypeVar("Result")
# A turn's `context.loaded`. With None, nothing is kept.
Memo: TypeAlias = dict[str, Any] | None


def once(memo: Memo, key: str, work: Callable[[], Result]) -> Result:
    if memo is None:
        return work()
    if key not in memo:
        memo[key] = work()
    result: Result = memo[key]
    return result
