"""What one version of the assistant's configuration says. An organisation that has saved none has these defaults."""

from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

MAX_PROMPT, MAX_TERM = 8000, 100  # characters
MAX_TERMS = 2000

Name = Annotated[str, StringConstraints(min_length=1, max_length=64)]
PromptText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_PROMPT)]
Term = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TERM, pattern=r"^[^\r\n]*$")
]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class Models(Part):
    """Endpoints by purpose. Without a choice, `policy` and `judge` use the default one, and the others none."""

    policy: UUID | None = None
    small: UUID | None = None
    reasoning: UUID | None = None
    judge: UUID | None = None
    # Tried when another fails before it has said anything.
    fallback: UUID | None = None
    daily_tokens: int | None = Field(default=None, ge=1, le=10**12)
    daily_cost: float | None = Field(default=None, gt=0, le=10**9)


class Policy(Part):
    actions: int = Field(default=6, ge=1, le=6)
    # A reply that states less is tried another way, or marked as uncertain.
    confidence: float = Field(default=0.5, ge=0, le=1)
    prompt_tokens: int = Field(default=6000, ge=2000, le=200_000)


class Tools(Part):
    # How many recalled tools a model is offered.
    offered: int = Field(default=8, ge=1, le=30)
    excluded: list[Name] = Field(default=[], max_length=1000)
    # Versions to use in place of the published ones, by name.
    pinned: dict[Name, Annotated[int, Field(ge=1, le=10**9)]] = Field(default={}, max_length=1000)


class Stories(Part):
    excluded: list[Name] = Field(default=[], max_length=2000)
    pinned: dict[Name, Annotated[int, Field(ge=1, le=10**9)]] = Field(default={}, max_length=1000)


class Knowledge(Part):
    """What is None is the scenario's own."""

    scenario_id: UUID | None = None
    threshold: float | None = Field(default=None, ge=0, le=5)
    keyword_weight: float | None = Field(default=None, ge=0, le=5)
    citations: int | None = Field(default=None, ge=1, le=10)
    # With a model, it words the answer from the cited passages.
    written: bool = True


class Advisor(Part):
    # With a model, it words the computed answer.
    written: bool = True


class Guards(Part):
    question_length: int = Field(default=1000, ge=20, le=1000)
    # For each member.
    model_turns_a_minute: int = Field(default=120, ge=1, le=10_000)
    blocked_terms: list[Term] = Field(default=[], max_length=MAX_TERMS)


class Settings(Part):
    models: Models = Models()
    # Texts to use in place of the files in `apps/llm/prompts`, by name.
    prompts: dict[Name, PromptText] = Field(default={}, max_length=100)
    policy: Policy = Policy()
    tools: Tools = Tools()
    stories: Stories = Stories()
    knowledge: Knowledge = Knowledge()
    advisor: Advisor = Advisor()
    guards: Guards = Guards()
