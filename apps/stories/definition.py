"""What one version of a story says. `validation` checks it against the tools, and `templates` has the placeholders."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import Field, JsonValue, StringConstraints, ValidationError, model_validator

from apps.core.errors import Problem
from apps.core.punctuation import colon, semicolons
from apps.core.text import depth_of, storable_json
from apps.tools.plans import Call, Node, PlanStep, Test, placed

MAX_SAMPLES, MAX_SLOTS, MAX_STEPS, MAX_PARTS = 50, 10, 40, 60
MAX_NESTING = 5  # branches within branches
MAX_SIZE, MAX_LEVELS = 100_000, 32  # characters and levels of its JSON

Line = Annotated[str, StringConstraints(max_length=2000)]
Sample = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Name = Annotated[str, StringConstraints(pattern=r"^\w+$", max_length=40)]


class Both(Node):
    zh: Line
    en: Line


# One text for every reader, or one in each language.
Words = Line | Both


def said(words: Words) -> str:
    if isinstance(words, str):
        return words
    return (words.zh if (get_language() or "").startswith("zh") else words.en) or words.zh or words.en


def versions_of(words: Words) -> list[str]:
    return [words] if isinstance(words, str) else [words.zh, words.en]


class Slot(Node):
    """A value that the question gives. Steps and templates know it by its name.

    A `period` is `{start, end, unit}`, and comes with `NAME_before` and `NAME_days`. An `entity` is a name in the ad
    account, as `{id, name, filters}`; left out, it has no id and no filters. Any other that is left out is null.
    """

    name: Name
    type: Literal["id", "text", "integer", "number", "choice", "day", "period", "entity"] = "id"
    # What the asker calls it. It introduces the value in a question, and is used to ask for it.
    label: Words = ""
    required: bool = True
    # Of a period or a day, as it would be asked: "last 7 days".
    default: JsonValue = None
    # A regular expression for the whole of an id or a text.
    pattern: str = Field("", max_length=200)
    choices: list[Sample] = Field([], max_length=100)
    # Of an entity.
    dimension: str = Field("campaign", max_length=40)

    @property
    def title(self) -> str:
        return said(self.label) or self.name


class Say(Node):
    type: Literal["text"] = "text"
    text: Words
    tone: Literal["plain", "heading", "note", "warning"] = "plain"


class Show(Node):
    """A step's output, as its tool is drawn. With a longer path, such as `top.rows`, that part of it."""

    type: Literal["card"] = "card"
    step: str = Field(max_length=200)
    title: Words = ""


class Advise(Node):
    type: Literal["advice"] = "advice"
    items: list[Words] = Field(min_length=1, max_length=10)


class Cite(Node):
    """Links to the documents that answer `query`, of those that the asker may read. It may find none."""

    type: Literal["knowledge"] = "knowledge"
    query: Words


class Define(Node):
    """The glossary's definitions of the code names in `text`."""

    type: Literal["terms"] = "terms"
    text: Words


class Point(Node):
    type: Literal["link"] = "link"
    label: Words
    url: str = Field(pattern=r"^(/[^/\\\s]|https?://)\S*$", max_length=2000)


class Suggest(Node):
    """Questions to ask next."""

    type: Literal["questions"] = "questions"
    items: list[Words] = Field(min_length=1, max_length=5)


class Either(Node):
    """With the same test as a branch among the steps, each side may use the outputs of that side's steps."""

    type: Literal["branch"] = "branch"
    test: Test
    then: list["Part"] = []
    otherwise: list["Part"] = []


Part = Annotated[Say | Show | Advise | Cite | Define | Point | Suggest | Either, Field(discriminator="type")]


def placed_parts(parts: Sequence[Part], place: str = "reply") -> Iterator[tuple[str, Part]]:
    for number, part in enumerate(parts, 1):
        yield f"{place}.{number}", part
        if isinstance(part, Either):
            yield from placed_parts(part.then, f"{place}.{number}.then")
            yield from placed_parts(part.otherwise, f"{place}.{number}.otherwise")


class Story(Node):
    """An assertion's message is a template too, and may be given as "中文 / English"."""

    title: Words = ""
    description: Words = ""
    # Questions as they are asked, with example values or with `{slot}` in their place.
    triggers: list[Sample] = Field([], max_length=MAX_SAMPLES)
    counter_samples: list[Sample] = Field([], max_length=MAX_SAMPLES)
    slots: list[Slot] = Field([], max_length=MAX_SLOTS)
    steps: list[PlanStep] = []
    reply: list[Part] = []

    @model_validator(mode="before")
    @classmethod
    def is_small(cls, given: Any) -> Any:
        if isinstance(given, dict):
            if depth_of(given) > MAX_LEVELS or len(json.dumps(given, ensure_ascii=False, default=str)) > MAX_SIZE:
                message = _("A story can have %(size)d characters, nested %(levels)d deep.")
                raise ValueError(message % {"size": MAX_SIZE, "levels": MAX_LEVELS})
            return storable_json(given)
        return given

    @model_validator(mode="after")
    def is_short(self) -> Self:
        steps, parts = dict(placed(self.steps)), dict(placed_parts(self.reply))
        if len(steps) > MAX_STEPS or len(parts) > MAX_PARTS:
            message = _("A story can have %(steps)d steps, and %(parts)d parts in its reply.")
            raise ValueError(message % {"steps": MAX_STEPS, "parts": MAX_PARTS})
        if any(len(re.findall("then|otherwise", place)) > MAX_NESTING for place in (*steps, *parts)):
            raise ValueError(_("Branches can be nested %(depth)d deep.") % {"depth": MAX_NESTING})
        return self

    @property
    def tools(self) -> list[str]:
        return list(dict.fromkeys(step.tool for _place, step in placed(self.steps) if isinstance(step, Call)))

    def dump(self) -> dict[str, Any]:
        """Without the defaults, but for the types that tell steps and parts apart."""
        content: dict[str, Any] = self.model_dump(mode="json", exclude_defaults=True)
        for name in ("steps", "reply"):
            name_types(getattr(self, name), content.get(name, []))
        return content

    @classmethod
    def read(cls, content: Any) -> Self:
        """Raises a `Problem` that names each place, counting from 1."""
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            causes = [(place_of(each["loc"]), each["msg"].removeprefix("Value error, ")) for each in error.errors()[:5]]
            raise Problem(semicolons(colon(*filter(None, each)) for each in causes)) from None


def name_types(nodes: Sequence[PlanStep | Part], dumped: list[dict[str, Any]]) -> None:
    for at, node in enumerate(nodes):
        dumped[at] = {"type": node.type, **dumped[at]}
        for arm in ("then", "otherwise"):
            name_types(getattr(node, arm, []), dumped[at].get(arm, []))


def place_of(location: Sequence[str | int]) -> str:
    """After a step's or a part's number, pydantic names its type."""
    is_typed = bool(location) and location[0] in ("steps", "reply")
    return ".".join(
        str(each + 1) if isinstance(each, int) else each
        for at, each in enumerate(location)
        if not (is_typed and at > 1 and isinstance(location[at - 1], int) and location[at - 2] in SEQUENCES)
    )


SEQUENCES = ("steps", "reply", "then", "otherwise")
