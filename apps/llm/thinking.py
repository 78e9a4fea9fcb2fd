"""Parts an answer from the reasoning that some models write into it, between <think> and </think>."""

import re

OPEN, CLOSE = "<think>", "</think>"
TAG = re.compile(f"({OPEN}|{CLOSE})")


class Thinking:
    def __init__(self, *, may_begin_in_thought: bool = False) -> None:
        self.reasoning = ""
        # Its first tag was a closing one.
        self.began_in_thought = False
        self._text = ""
        # What may be the start of a tag.
        self._held = ""
        self._inside = False
        self._seen_a_tag = False
        self._in_doubt = may_begin_in_thought

    @property
    def text(self) -> str:
        return "" if self._in_doubt else self._text.lstrip()

    def add(self, piece: str) -> None:
        *parts, rest = TAG.split(self._held + piece)
        for words, tag in zip(parts[::2], parts[1::2], strict=True):
            self._write(words)
            if tag == CLOSE and not self._seen_a_tag:
                self.reasoning, self._text, self.began_in_thought = self.reasoning + self._text, "", True
            self._inside, self._seen_a_tag, self._in_doubt = tag == OPEN, True, False
        start = rest.rfind("<")
        is_start_of_tag = start >= 0 and any(tag.startswith(rest[start:]) for tag in (OPEN, CLOSE))
        self._held = rest[start:] if is_start_of_tag else ""
        self._write(rest.removesuffix(self._held))

    def end(self, *, cut_short: bool) -> None:
        self._write(self._held)
        if self._in_doubt and cut_short:
            self.reasoning, self._text = self.reasoning + self._text, ""
        self._held, self._in_doubt = "", False

    def _write(self, words: str) -> None:
        if self._inside:
            self.reasoning += words
        else:
            self._text += words
