"""The pieces of a personal detail. Search cuts a question into words, and a card may quote a part of it."""

import re
from typing import Any

from apps.evaluation.cases.masking import DOT, readable, secrets

WORD = re.compile(r"[^\W_]+", re.A)
# A date or a figure is read whole, so that it is never taken for a piece.
TOKEN = re.compile(r"20\d\d-\d\d-\d\d|\d+(?:[.,]\d+)+|[^\W_]+", re.A)
SHORTEST = 3
# Their values are the program's words, and not the asker's.
STRUCTURE = frozenset({"type", "kind", "format", "tone", "key"})


class Pieces:
    """Of the details in what an asker said. `hide` goes after `mask`, which knows only whole ones."""

    def __init__(self, *said: str) -> None:
        details = []
        for text in said:
            places, plain = readable(text)
            for start, end in secrets(plain):
                details += [plain[start:end], text[places[start] : places[end - 1] + 1]]
        self.details = "\n".join(details).casefold()
        self.words = {each for each in WORD.findall(self.details) if len(each) >= SHORTEST and not each.isalpha()}

    def hide(self, value: Any, are_terms: bool = False) -> Any:
        """Any text or JSON value. Where texts may be search terms, one that lies within a detail is hidden whole."""
        if not self.details:
            return value
        if isinstance(value, dict):
            return {name: item if name in STRUCTURE else self.hide(item, are_terms) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.hide(item, are_terms) for item in value]
        if not isinstance(value, str):
            return value
        if are_terms and value.casefold() in self.details:
            return DOT * len(value)
        return TOKEN.sub(lambda found: DOT * len(found[0]) if found[0].casefold() in self.words else found[0], value)
