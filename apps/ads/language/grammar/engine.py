"""Rules that rewrite runs of tokens.

A pattern lists kinds: `a|b` is either, `a?` is optional, `*` is any token, and `^` and `$` are the edges of a clause.
The rule's function takes one token for each kind, None for an absent one. It returns what replaces them, or None to
leave them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from apps.ads.language.tokens import BREAKS, MEASURES, Token, at

Rewrite = Token | list[Token] | None
Function = TypeVar("Function", bound=Callable[..., Any])
Pass = Callable[[list[Token]], list[Token]]

GROUPS = {"measure": MEASURES}


@dataclass(frozen=True)
class Rule:
    elements: tuple[tuple[frozenset[str], bool], ...]
    rewrite: Callable[..., Rewrite]

    def matches(self, tokens: list[Token], index: int, element: int = 0) -> Iterator[list[Token | None]]:
        if element == len(self.elements):
            yield []
            return
        kinds, optional = self.elements[element]
        if "^" in kinds or "$" in kinds:
            if at(tokens, index - ("^" in kinds)).kind in BREAKS:
                yield from self.matches(tokens, index, element + 1)
            return
        if index < len(tokens) and (tokens[index].kind in kinds or "*" in kinds):
            yield from ([tokens[index], *rest] for rest in self.matches(tokens, index + 1, element + 1))
        if optional:
            yield from ([None, *rest] for rest in self.matches(tokens, index, element + 1))

    def __call__(self, tokens: list[Token]) -> list[Token]:
        index = 0
        while index < len(tokens):
            for found in self.matches(tokens, index):
                if (result := self.rewrite(*found)) is not None:
                    new, length = result if isinstance(result, list) else [result], sum(map(bool, found))
                    tokens = [*tokens[:index], *new, *tokens[index + length :]]
                    # A shorter run may match again, which is how lists grow.
                    index -= len(new) < length
                    break
            index += 1
        return tokens


@dataclass
class Rules:
    """Applied in the order of their definition, each over the whole question."""

    passes: list[tuple[tuple[frozenset[str], ...], Pass]] = field(default_factory=list)

    def rule(self, *patterns: str) -> Callable[[Function], Function]:
        def register(rewrite: Function) -> Function:
            for pattern in patterns:
                elements = tuple((kinds_of(word.removesuffix("?")), word.endswith("?")) for word in pattern.split())
                needed = tuple(kinds for kinds, optional in elements if not optional and not kinds & {"*", "^", "$"})
                self.passes.append((needed, Rule(elements, rewrite)))
            return rewrite

        return register

    def scan(self, kinds: str) -> Callable[[Pass], Pass]:
        """For what depends on words further off: the function rewrites the whole question, if it has such a token."""

        def register(rewrite: Pass) -> Pass:
            self.passes.append(((kinds_of(kinds),), rewrite))
            return rewrite

        return register

    def apply(self, tokens: list[Token]) -> list[Token]:
        present = {token.kind for token in tokens}
        for needed, rewrite in self.passes:
            if not any(map(present.isdisjoint, needed)):
                tokens = rewrite(tokens)
                present = {token.kind for token in tokens}
        return tokens


def kinds_of(word: str) -> frozenset[str]:
    return frozenset(kind for name in word.split("|") for kind in GROUPS.get(name, (name,)))


def present(*tokens: Token | None) -> list[Token]:
    return [token for token in tokens if token]
