"""Two ways to let a story past one of its assertions: a wider test, or another story's steps for when it fails."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any

from pydantic import JsonValue

from apps.stories.definition import Either, Part, Story
from apps.stories.templates import PIECE
from apps.tools.plans import Assertion, Branch, Call, PlanStep, Test, placed
from apps.tools.references import paths_in
from apps.tools.rows.table import number_of

# The keys under which a definition has a path that begins with a slot's name or a step's id.
PATH_KEYS = ("id", "source", "step")
HEAD = re.compile(r"(?<![\w.|(])\w+")


def listed_in(test: Test) -> list[JsonValue] | None:
    """The values that a test lets through, if it is a list of them."""
    if test.operator not in ("==", "in") or any(paths_in(test.right)):
        return None
    return test.right if test.operator == "in" and isinstance(test.right, list) else [test.right]


def wider(test: Test, seen: Sequence[JsonValue]) -> Test | None:
    if (listed := listed_in(test)) is not None:
        return Test(left=test.left, operator="in", right=[*listed, seen[0]])
    numbers = [number for each in seen if (number := number_of(each)) is not None]
    if (
        test.operator not in ("<", "<=", ">", ">=")
        or not isinstance(test.right, int | float)
        or len(numbers) < len(seen)
    ):
        return None
    # Rounded outward to one digit, since the extreme itself is some customer's figure.
    is_ceiling = test.operator.startswith("<")
    rounding = Context(prec=1, rounding=ROUND_CEILING if is_ceiling else ROUND_FLOOR)
    bound = rounding.create_decimal(str(max(numbers) if is_ceiling else min(numbers)))
    return Test(left=test.left, operator="<=" if is_ceiling else ">=", right=float(bound) if bound % 1 else int(bound))


def with_test(story: Story, place: str, test: Test) -> Story:
    copy = story.model_copy(deep=True)
    guard = dict(placed(copy.steps))[place]
    assert isinstance(guard, Assertion)
    guard.test = test
    return copy


def with_branch(story: Story, place: str, steps: list[PlanStep], reply: list[Part]) -> Story:
    """The assertion becomes a branch. What came after it runs when it holds, and `steps` and `reply` otherwise."""
    copy = story.model_copy(deep=True)
    *path, last = place.split(".")[1:]
    siblings, way = copy.steps, list[tuple[Test, str]]()
    for number, side in zip(path[::2], path[1::2], strict=True):
        branch = siblings[int(number) - 1]
        assert isinstance(branch, Branch)
        way.append((branch.test, side))
        siblings = getattr(branch, side)
    guard, *rest = siblings[int(last) - 1 :]
    assert isinstance(guard, Assertion)
    siblings[int(last) - 1 :] = [Branch(test=guard.test, then=rest, otherwise=steps)]
    for test, side in reversed([*way, (guard.test, "otherwise")]):
        sides = {"then": story.reply, "otherwise": story.reply, side: reply}
        reply = [Either(test=test, then=sides["then"], otherwise=sides["otherwise"])]
    copy.reply = reply
    return copy


def renamed(story: Story, names: Mapping[str, str]) -> Story:
    """Its steps and its reply, with other names for slots and steps. A tool's own arguments stay as they are."""

    def path(text: str) -> str:
        head, dot, rest = text.partition(".")
        return names.get(head, head) + dot + rest

    def placeholder(piece: re.Match[str]) -> str:
        return HEAD.sub(lambda head: path(head[0]), piece[0]) if piece[1] else piece[0]

    def walk(value: Any, key: str = "", is_data: bool = False) -> Any:
        match value:
            case dict():
                inner = is_data or key in ("arguments", "test", "query")
                return {name: walk(item, name, inner) for name, item in value.items()}
            case list():
                return [walk(item, key, is_data) for item in value]
            case str() if key == "$from" or (not is_data and key in PATH_KEYS):
                return path(value)
            case str() if not is_data:
                return PIECE.sub(placeholder, value)
        return value

    content = story.dump()
    return Story.read({part: walk(content.get(part, [])) for part in ("steps", "reply")})


def without_calls(steps: Sequence[PlanStep], ids: Collection[str]) -> list[PlanStep]:
    kept = [step for step in steps if not (isinstance(step, Call) and step.id in ids)]
    return [
        Branch(test=step.test, then=without_calls(step.then, ids), otherwise=without_calls(step.otherwise, ids))
        if isinstance(step, Branch)
        else step
        for step in kept
    ]
