"""What changed between two versions, as lines of YAML. `releases/comparison.html` draws the result."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal

from apps.core.yamls import write_yaml

CONTEXT = 3


@dataclass(frozen=True)
class Line:
    change: Literal["same", "removed", "added"]
    # Its number in each version.
    old: int | None
    new: int | None
    text: str


def compare(old: dict[str, Any], new: dict[str, Any]) -> list[list[Line]]:
    """Each stretch of changes, with a few lines around it. There is none when the two are the same."""
    before, after = (write_yaml(each).removesuffix("\n").split("\n") for each in (old, new))
    stretches = []
    for group in SequenceMatcher(None, before, after).get_grouped_opcodes(CONTEXT):
        lines = []
        for change, old_start, old_end, new_start, new_end in group:
            olds, news = range(old_start, old_end), range(new_start, new_end)
            if change == "equal":
                lines += [Line("same", i + 1, j + 1, before[i]) for i, j in zip(olds, news, strict=True)]
            else:
                lines += [Line("removed", i + 1, None, before[i]) for i in olds]
                lines += [Line("added", None, j + 1, after[j]) for j in news]
        stretches.append(lines)
    return stretches
