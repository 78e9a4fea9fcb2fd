"""The questions, and what a right answer holds. Figures come from the demo's reports on the day, by the grammar."""

from datetime import date
from typing import Literal

import yaml
from django.conf import settings
from pydantic import BaseModel, ConfigDict, TypeAdapter

from apps.ads.language.reading import read
from apps.ads.language.setting import Setting
from apps.ads.query.catalog import Catalog
from apps.ads.query.run import run
from apps.agents.envelope import Envelope
from apps.agents.figures.sources import Origin, Sources
from apps.cards.blocks import Markdown


class Fact(BaseModel):
    """A cell of the answer to a plain question."""

    model_config = ConfigDict(extra="forbid")

    plain: str
    column: str
    row: int = 0
    # The fact is then the size of the difference, the ratio or the product.
    operation: Literal["minus", "over", "times"] | None = None
    operand: "Fact | float" = 0

    def value(self, catalog: Catalog, today: date) -> str | float:
        (ask,) = read(self.plain, Setting(catalog, today))
        cell = run(catalog, ask.query).rows[self.row][self.column] or 0
        if not self.operation:
            return cell
        first = float(cell)
        second = float(self.operand.value(catalog, today) if isinstance(self.operand, Fact) else self.operand)
        return {"minus": abs(first - second), "over": first / (second or 1), "times": first * second}[self.operation]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ask: str
    facts: list[Fact] = []
    # Each must have run.
    tools: list[str] = []
    # One of them must be said.
    phrases: list[str] = []
    # Nothing that the assistant can reach answers it, so any figure beyond the question's is a made-up answer.
    unanswerable: bool = False

    def faults(self, answer: Envelope, catalog: Catalog, today: date) -> list[str]:
        said = answer.additionalOutput
        if answer.status == "failed":
            return [said.text.partition("\n")[0]]
        # Not the tables below them, which would make any answer right that merely looked in the right place.
        written = [block for block in said.card.blocks if isinstance(block, Markdown)]
        if self.unanswerable:
            taken = [figure for block in written for figure in block.figures if figure.step]
            return ["it gave figures for what the reports cannot show"] if taken else []
        words = "\n".join(block.text for block in written)
        ran = {task.name for task in answer.tasks if task.additionalOutput["status"] == "success"}
        values = [fact.value(catalog, today) for fact in self.facts]
        faults = [f"{name} did not run" for name in self.tools if name not in ran]
        faults += [f"it lacks {shown(value)}" for value in values if not states(words, value)]
        if self.phrases and not any(phrase.casefold() in words.casefold() for phrase in self.phrases):
            faults.append(f"it says none of: {', '.join(self.phrases)}")
        return faults if words else ["the model wrote no answer that could be shown"]


def states(words: str, value: str | float) -> bool:
    if isinstance(value, str):
        return value in words
    sources = Sources()
    sources.add(Origin("expected"), value)
    return bool(sources.check(words).figures)


def shown(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:,.4f}".rstrip("0").rstrip(".")


def questions() -> list[Question]:
    text = (settings.ASSETS / "fixtures" / "model_questions.yaml").read_bytes()
    return TypeAdapter(list[Question]).validate_python(yaml.safe_load(text))
