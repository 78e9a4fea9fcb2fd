"""A source's settings, and the two stages that follow them: cleaning, then cutting into pieces."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from apps.core.punctuation import commas
from apps.core.tables.table import INSIDE
from apps.knowledge.pipeline.blocks import blocks
from apps.knowledge.pipeline.cleaning import RULES, apply_rules
from apps.knowledge.pipeline.points import question_in, text_points, unmarked, unnumbered
from apps.knowledge.pipeline.prose import length
from apps.knowledge.pipeline.question_tables import Point, table_points
from apps.knowledge.pipeline.sections import Section, sections
from apps.knowledge.pipeline.splitting import STRETCH, split

# An answer is quoted whole, so it is cut only beyond this.
MAX_ANSWER = 2000


class Pipeline(BaseModel):
    model_config = ConfigDict(extra="forbid")

    clean: list[str] = Field(default=["markup", "symbols", "spaces"], description="The cleaning rules to apply.")
    mode: Literal["chunks", "points"] = "chunks"
    size: int = Field(default=256, ge=50, le=4000, description="In Chinese characters; an ASCII one counts as half.")
    overlap: int = Field(default=0, ge=0, description="How much of the end of a chunk may begin the next.")
    by_model: bool = Field(default=False, description="A model also writes points for each new or changed document.")

    @field_validator("clean")
    @classmethod
    def known_rules(cls, names: list[str]) -> list[str]:
        if unknown := [name for name in names if name not in RULES]:
            raise ValueError(
                _("There is no cleaning rule called %(name)s. Choose from %(rules)s.")
                % {"name": unknown[0], "rules": commas(RULES)}
            )
        return [name for name in RULES if name in names]

    @model_validator(mode="after")
    def modest_overlap(self) -> Self:
        if self.overlap * 2 > self.size:
            raise ValueError(_("The overlap can be at most half the size."))
        return self


@dataclass(frozen=True)
class Piece:
    # The headings above it, outermost first.
    heading: str
    # Blank for a chunk.
    question: str
    text: str
    # The first wording of its question, which the other wordings share.
    point: str = field(default="", compare=False)

    @property
    def anchor(self) -> str:
        """What tells it from a piece that has the same words."""
        return self.point or self.heading


def clean(text: str, pipeline: Pipeline) -> str:
    return apply_rules(text, pipeline.clean)


def pieces(cleaned: str, title: str, pipeline: Pipeline) -> list[Piece]:
    """Each wording of a question is a piece of its own, so that it can be recalled exactly."""
    found = []
    for section in sections(cleaned, title):
        asks = bool(section.path and question_in(section.path[-1]))
        opening, *rest = points_in(section, pipeline, marked_only=asks)
        if pipeline.mode == "points":
            opening = headed(opening.text, section.path, title, pipeline.size)
        found += pieces_of(opening, section.heading(own=not (asks and opening.questions)), pipeline)
        for point in rest:
            found += pieces_of(point, INSIDE.join(filter(None, [section.heading(), *point.topics])), pipeline)
    return found


def headed(text: str, path: list[str], title: str, size: int) -> Point:
    """Text as the answer to its heading. A heading that asks nothing names the subject of a short text."""
    asked, is_short = question_in([title, *path][-1]), length(text) <= size * STRETCH
    if asked and unmarked(text) and (path or is_short):
        return Point([asked], unmarked(text))
    subject = " ".join(map(unnumbered, [title, *path][-2:])).strip()
    return Point([subject] if path and is_short else [], text)


def pieces_of(point: Point, heading: str, pipeline: Pipeline) -> list[Piece]:
    if not point.questions or not point.text.strip():
        return [Piece(heading, "", part) for part in split(point.text, pipeline.size, pipeline.overlap)]
    parts = [point.text.strip()] if length(point.text) <= MAX_ANSWER else split(point.text, MAX_ANSWER)
    first = [Piece(heading, question, parts[0], point.questions[0]) for question in point.questions]
    return first + [Piece(heading, point.questions[0], part, point.questions[0]) for part in parts[1:]]


def points_in(section: Section, pipeline: Pipeline, *, marked_only: bool) -> Iterator[Point]:
    """The first is always the text before any question, which may be blank."""

    def between(text: str) -> Iterator[Point]:
        return text_points(text, marked_only=marked_only) if pipeline.mode == "points" else iter([Point([], text)])

    done = 0
    for block in blocks(section.text):
        if block.kind == "table" and (points := table_points(section.text[block.start : block.end])):
            yield from between(section.text[done : block.start])
            yield from points
            done = block.end
    yield from between(section.text[done:])
