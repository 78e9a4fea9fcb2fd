"""A small bottom-up parser that finds every reading of the text from one position."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Literal, TypeVar

Script = Literal["any", "latin", "chinese"]
Build = TypeVar("Build", bound=Callable[..., Any])
# The symbol, its value, where it ends, and the rank of the rule that made it.
Item = tuple[str, Any, int, int]


@dataclass(slots=True)
class Node:
    """Rules that begin alike share their first nodes."""

    next: dict[str, "Node"] = field(default_factory=dict)
    rules: list[tuple[str, Callable[..., Any], Script, int]] = field(default_factory=list)


class Rules:
    """Collects rules over symbols; an instance is the decorator that adds one.

    In a pattern, an upper-case symbol hands its value to the rule's function, `@name` is a class of words without a
    value, and anything else is a literal word. `a|b` is a choice and `a?` is optional. A function refuses its
    arguments by returning None.
    """

    def __init__(self) -> None:
        self.entries: list[tuple[str, str, Callable[..., Any], Script]] = []

    def __call__(self, symbol: str, *patterns: str, script: Script = "any") -> Callable[[Build], Build]:
        def add(build: Build) -> Build:
            self.entries += [(symbol, pattern, build, script) for pattern in patterns]
            return build

        return add


class Grammar:
    """Rules as one tree, ranked in the order given."""

    def __init__(self, *groups: Rules) -> None:
        self.root = Node()
        self.literals: set[str] = set()
        for rank, (symbol, pattern, build, script) in enumerate(entry for rules in groups for entry in rules.entries):
            choices = [word.rstrip("?").split("|") + [""] * word.endswith("?") for word in pattern.split()]
            self.literals |= {
                word for choice in choices for word in choice if word[:1] not in "@" and not word.isupper()
            }
            for sequence in product(*choices):
                node = self.root
                for word in filter(None, sequence):
                    node = node.next.setdefault(word, Node())
                node.rules.append((symbol, build, script, rank))


class Chart:
    """The readings of one text, each position worked out once and only when a rule reaches it."""

    def __init__(self, grammar: Grammar, text: str, tokens: Callable[[str, int], Iterable[Item]], limit: int) -> None:
        self._root, self._text, self._tokens, self._limit = grammar.root, text, tokens, limit
        self._found: dict[int, list[Item]] = {}

    def items(self, at: int) -> list[Item]:
        if self._text.startswith(" ", at):
            at += 1
        if (items := self._found.get(at)) is None:
            items = self._found[at] = list(self._tokens(self._text, at)) if at < self._limit else []
            # Rules append to the list while it is walked, so that their results can open further rules.
            for symbol, value, end, _ in items:
                if node := self._root.next.get(symbol):
                    self._follow(node, () if value is None else (value,), at, end, items)
        return items

    def _follow(self, node: Node, values: tuple[Any, ...], start: int, end: int, items: list[Item]) -> None:
        for symbol, build, script, rank in node.rules:
            if script != "any" and self._text[start:end].isascii() != (script == "latin"):
                continue
            if (made := build(*values)) is not None and (item := (symbol, made, end, rank)) not in items:
                items.append(item)
        if node.next:
            for symbol, value, after, _ in self.items(end):
                if following := node.next.get(symbol):
                    self._follow(following, values if value is None else (*values, value), start, after, items)
