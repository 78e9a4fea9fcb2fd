"""What the coder and the reviewer are told. The coder is never shown code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from pydantic import JsonValue

from apps.configuration.settings import Settings
from apps.llm.context.building import task_prompt
from apps.llm.context.sizes import cut, fits, leading, written
from apps.llm.messages import Prompt
from apps.scenes.models import Example, Scene
from apps.scenes.writing.models import Finding
from apps.tools.tool import Tool

# The items kept of a list, and the characters of a text, each tighter than the one before.
TRIMS = ((50, 2000), (10, 300), (3, 120), (1, 40))
SHAPES, NOTES, FINDINGS = 4, 6, 8
EXAMPLES_SHARE = 0.45


@dataclass(frozen=True)
class Brief:
    """What was asked for."""

    scene: Scene
    examples: Sequence[Example]
    tool: Tool | None = None

    @cached_property
    def digest(self) -> str:
        examples = [(each.input, each.expected) for each in self.examples]
        return sha256(written([self.scene.requirement, self.scene.target, examples]).encode()).hexdigest()

    def asked(self) -> dict[str, JsonValue]:
        required: dict[str, JsonValue] = {"required_fields": [*self.scene.required]} if self.scene.required else {}
        return {"kind": self.scene.sort.prompt, "requirement": self.scene.requirement, **required}

    def material(self, settings: Settings, failing: Iterable[int | None]) -> dict[str, JsonValue]:
        """If not all examples fit, those that have failed stay."""
        first = set(failing)
        numbered = sorted(enumerate(self.examples, 1), key=lambda pair: pair[0] not in first)
        room = settings.policy.prompt_tokens * EXAMPLES_SHARE
        for trim in TRIMS:
            shown = [shown_as(number, example, *trim) for number, example in numbered]
            if fits(written(shown), room):
                break
        examples = shown[: max(len(leading([written(each) for each in shown], room)), 1)]
        material: dict[str, JsonValue] = {"schema": self.scene.target, "examples": examples}
        if tool := self.tool:
            material["tool"] = {"name": tool.name, "description": tool.description, "output": tool.output}
        return material


def for_coder(
    settings: Settings, brief: Brief, constraints: Sequence[str], lessons: Sequence[str], failed: Sequence[Finding]
) -> Prompt:
    material = brief.material(settings, (each.example for each in failed))
    material |= {"lessons": [*lessons]} if lessons else {}
    return task_prompt(settings, "scene_coder", material, {**brief.asked(), "constraints": [*constraints]})


def for_reviewer(
    settings: Settings, brief: Brief, constraints: Sequence[str], code: str, failed: Sequence[Finding]
) -> Prompt:
    material = {**brief.material(settings, (each.example for each in failed)), "code": code}
    failures: list[JsonValue] = [each.model_dump(mode="json", exclude={"pattern"}) for each in failed[:FINDINGS]]
    kept: dict[str, JsonValue] = {**brief.asked(), "constraints": [*constraints], "failures": failures}
    return task_prompt(settings, "scene_reviewer", material, kept)


def shown_as(number: int, example: Example, items: int, characters: int) -> JsonValue:
    notes: list[JsonValue] = []

    def shorter(value: JsonValue, place: str) -> JsonValue:
        match value:
            case str():
                return cut(value, characters)
            case dict():
                return {key: shorter(item, f"{place}.{key}") for key, item in value.items()}
            case list():
                if len(kept := varied(value, items)) < len(value):
                    notes.append(f"{place} has {len(value)} items")
                return [shorter(value[index], f"{place}.{index}") for index in kept]
        return value

    shown = {"number": number, "input": shorter(example.input, "input")}
    shown |= {} if example.expected is None else {"expected": shorter(example.expected, "expected")}
    return shown | ({"shortened": notes[:NOTES]} if notes else {})


def varied(values: Sequence[JsonValue], count: int) -> list[int]:
    """The places of the first items, and of the first of each other shape: the odd row is what breaks a transform."""
    firsts: dict[object, int] = {}
    for place, value in enumerate(values):
        firsts.setdefault(shape_of(value), place)
    return sorted({*range(min(count, len(values))), *list(firsts.values())[:SHAPES]})


def shape_of(value: JsonValue) -> object:
    if isinstance(value, dict):
        return frozenset((key, shape_of(item)) for key, item in value.items())
    return frozenset(map(shape_of, value)) if isinstance(value, list) else type(value)
