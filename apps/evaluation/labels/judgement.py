"""What a label says, as the form and the API give it."""

from typing import Annotated, Any, Self
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from apps.core.errors import Problem
from apps.evaluation.cases.masking import DOT
from apps.evaluation.labels.models import Aspect, Category, Label, Verdict
from apps.evaluation.scoring.expectation import MAX_PHRASES, Expectation, ExpectedCall, Phrase
from apps.tools.models import Registration, State
from apps.tools.registry import registrations

MAX_NOTE, MAX_REFERENCE = 2000, 10_000


def tools_to_name(organisation_id: UUID) -> QuerySet[Registration]:
    return registrations(organisation_id).filter(state=State.PUBLISHED).order_by("name")


class Judgement(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    verdict: Verdict
    category: Category | None = Field(None, description="Only of a bad answer, where the default is quality.")
    scores: dict[Aspect, Annotated[int, Field(ge=1, le=5)]] = {}
    reference: str = Field("", max_length=MAX_REFERENCE, description="The right answer.")
    must_contain: list[Phrase] = Field([], max_length=MAX_PHRASES)
    must_not_contain: list[Phrase] = Field([], max_length=MAX_PHRASES)
    tool: str = Field("", max_length=64, description="The name of the right tool.")
    note: str = Field("", max_length=MAX_NOTE)

    @classmethod
    def of(cls, label: Label) -> Self:
        said = {"verdict": label.verdict, "category": label.category or None, "scores": label.scores}
        expected = label.expected.model_dump(include={"reference", "must_contain", "must_not_contain"})
        return cls.model_validate(said | expected | {"tool": label.tool, "note": label.note})

    def check(self, organisation_id: UUID) -> None:
        """Refuse what no answer could meet, since its ticket could never be resolved."""
        if any(DOT * 3 in phrase for phrase in (*self.must_contain, *self.must_not_contain)):
            raise Problem(_("A phrase cannot hold masked characters, since the real answer does not have them."))
        for banned in filter(None, self.must_not_contain):
            if any(banned.casefold() in phrase.casefold() for phrase in self.must_contain):
                raise Problem(_("“%(phrase)s” is both required and forbidden.") % {"phrase": banned})
        if self.tool and not registrations(organisation_id).filter(name=self.tool).exists():
            raise Problem(_("There is no tool named “%(name)s”.") % {"name": self.tool})

    def columns(self) -> dict[str, Any]:
        expected = Expectation(
            reference=self.reference,
            must_contain=self.must_contain,
            must_not_contain=self.must_not_contain,
            tools=[ExpectedCall(name=self.tool)] if self.tool else [],
        )
        return {
            "verdict": self.verdict.value,
            "category": (self.category or Category.QUALITY).value if self.verdict == Verdict.BAD else "",
            "scores": {aspect.value: score for aspect, score in self.scores.items()},
            "expectation": expected.stored(),
            "note": self.note,
        }
