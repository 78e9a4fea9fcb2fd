"""From a document's Markdown to the pieces that are indexed."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString, mark_safe
from pydantic import BaseModel, ConfigDict


class Rule(NamedTuple):
    label: str
    function: Callable[[str], str]


class Piece(NamedTuple):
    heading: str
    question: str
    text: str


RULES = {"spaces": Rule("White space", str.strip)}


class Pipeline(BaseModel):
    model_config = ConfigDict(extra="forbid")
    clean: list[str] = ["spaces"]
    mode: Literal["chunks", "points"] = "chunks"
    size: int = 256
    overlap: int = 0


def clean(text: str, pipeline: Pipeline) -> str:
    for name in pipeline.clean:
        text = RULES[name].function(text)
    return text


def pieces(cleaned: str, title: str, pipeline: Pipeline) -> list[Piece]:
    return [Piece("", "", part) for part in cleaned.split("\n\n") if part.strip()]


def abstract(cleaned: str) -> str:
    return cleaned[:200]


def outline(cleaned: str) -> list[tuple[int, str]]:
    return [(len(marks), text) for marks, text in re.findall(r"(?m)^(#+) (.*)", cleaned)]


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=[。！？\n])", text) if part]


def render(markdown: str) -> SafeString:
    from markdown_it import MarkdownIt

    return mark_safe(MarkdownIt("js-default").disable("image").render(markdown))
