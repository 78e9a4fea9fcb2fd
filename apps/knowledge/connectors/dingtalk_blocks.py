"""The blocks of a DingTalk document as Markdown."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from apps.knowledge.connectors.markdown import table


class ListStyle(BaseModel):
    level: int = Field(0, ge=0, le=20)


class Properties(BaseModel):
    text: str | None = None
    level: int | str = 1
    cells: list[list[Any]] = []
    list_style: ListStyle = Field(default_factory=ListStyle, alias="list")


class Element(BaseModel):
    """A block, whose properties are under the name of its type, or a run of text inside one."""

    model_config = ConfigDict(extra="allow")

    kind: str = Field("", alias="blockType")
    text: str | None = None
    children: list["Element"] | None = None

    def inline(self) -> str:
        return self.text or "".join(child.inline() for child in self.children or ())


def markdown(blocks: Sequence[Element]) -> str:
    """Properties of another shape are a ValidationError."""
    return "\n\n".join(text for block in blocks if (text := _block(block)).strip())


def _block(block: Element) -> str:
    own = Properties.model_validate((block.model_extra or {}).get(block.kind) or {})
    if block.kind == "table":
        return table(own.cells)
    if any(child.kind for child in block.children or ()):
        return markdown(block.children or ())
    if not (text := own.text or block.inline()):
        return ""
    match block.kind:
        case "heading":
            level = re.search("[1-6]", str(own.level))
            return f"{'#' * int(level[0] if level else 1)} {' '.join(text.split())}"
        case "blockquote":
            return "> " + text.replace("\n", "\n> ")
        case "orderedList" | "unorderedList":
            return f"{'   ' * own.list_style.level}{'1.' if block.kind == 'orderedList' else '-'} {text}"
    return text
