"""A document as the stretches between its headings."""

from dataclasses import dataclass, field

from apps.core.tables.table import INSIDE
from apps.core.text import fold
from apps.knowledge.pipeline.blocks import Block, blocks

# More headings than this in a row, with nothing under them, are a list.
MAX_BARE = 3


@dataclass
class Section:
    # The headings above the text, outermost first.
    path: list[str]
    text: str
    # Neighbouring headings with nothing under them, which would otherwise be in no piece.
    before: list[str]
    after: list[str] = field(default_factory=list)

    def heading(self, *, own: bool = True) -> str:
        inner = " / ".join([*self.before, *(self.path[-1:] if own else []), *self.after])
        return INSIDE.join(filter(None, [*self.path[:-1], inner]))


def sections(text: str, title: str) -> list[Section]:
    """A first heading that repeats the title is left out."""
    headings = [block for block in blocks(text) if block.kind == "heading"]
    found: list[Section] = []
    above: list[Block] = []
    bare: list[str] = []
    for heading, following in zip([None, *headings], [*headings, None], strict=True):
        if heading:
            above = [block for block in above if block.level < heading.level]
            if heading is not headings[0] or fold(heading.title) != fold(title):
                above.append(heading)
        path = [block.title for block in above]
        body = text[heading.end if heading else 0 : following.start if following else None].strip("\n")
        if any(character.isalnum() for character in body):
            names = others(bare, path)
            if len(names) > MAX_BARE:
                found.append(Section([], "\n".join(names), []))
            found.append(Section(path, body, names if len(names) <= MAX_BARE else []))
            bare = []
        elif heading and not (following and following.level > heading.level):
            bare += path
    names = others(bare, found[-1].path if found else [])
    if found and len(names) <= MAX_BARE:
        found[-1].after = names
    elif len(names) > 1:
        found.append(Section([], "\n".join(names), []))
    return found


def others(headings: list[str], path: list[str]) -> list[str]:
    return [heading for heading in dict.fromkeys(headings) if heading not in path]
