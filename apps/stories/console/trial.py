"""A dry run: a question through a definition, saved or not. Reads are real, and it stops at the first write."""

from dataclasses import fields
from typing import Literal
from uuid import UUID

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, JsonValue

from apps.accounts.models import Member
from apps.cards.blocks import Card
from apps.core.errors import Forbidden
from apps.stories.console.wording import condition
from apps.stories.definition import Story
from apps.stories.running import StoryCaller, rehearse
from apps.stories.validation import Fault, faults_of
from apps.tools import plans
from apps.tools.context import context_of
from apps.tools.tool import Arguments, Context
from apps.traces.recorder import Recorder

MAX_QUESTION = 2000


class WouldWrite(Forbidden):
    pass


class DryContext(Context):
    """Every write passes this check, whether or not its tool asks for a confirmation."""

    def require_writable(self) -> None:
        raise WouldWrite(_("This step writes, so the dry run ends here. In chat it would wait for a confirmation."))


class TriedStep(BaseModel):
    place: str
    type: str
    about: str = Field(description="The tool, the rows' source or the condition.")
    status: Literal["done", "failed", "not_run"]
    arguments: Arguments
    output: JsonValue = Field(description="Of a branch or an assertion, whether its test held.")
    error: str
    duration_ms: float | None


class DryRun(BaseModel):
    state: Literal["answered", "missing", "failed", "stopped_at_write", "invalid"]
    faults: list[Fault] = []
    slots: Arguments = {}
    steps: list[TriedStep] = []
    place: str = ""
    error: str = ""
    text: str = ""
    card: Card | None = None


def dry_run(operator: Member, story: Story, question: str, account_id: UUID | None = None) -> DryRun:
    # Samples and the reply can wait, so that steps are tried as they are written.
    if faults := [each for each in faults_of(story) if each.place not in ("triggers", "reply")]:
        return DryRun(state="invalid", faults=faults)
    live, recorder = context_of(operator, account_id), Recorder()
    context = DryContext(**{each.name: getattr(live, each.name) for each in fields(live)})
    result = rehearse(story, question, context, StoryCaller(context, recorder), recorder)
    is_stopped = isinstance(result.cause, WouldWrite)
    return DryRun(
        state="stopped_at_write" if is_stopped or result.state == "waiting" else result.state,
        slots=result.slots,
        steps=[tried(each, is_stopped) for each in result.steps],
        place=result.place,
        error=result.error,
        text=result.text,
        card=Card(language=get_language(), blocks=result.blocks) if result.blocks else None,
    )


def tried(outcome: plans.Outcome, is_stopped: bool) -> TriedStep:
    match step := outcome.step:
        case plans.Call():
            about = f"{step.tool} → {step.id}"
        case plans.Read():
            about = f"{step.source} → {step.id}"
        case _:
            about = condition(step.test.model_dump())
    return TriedStep(
        place=outcome.place,
        type=step.type,
        about=about,
        status="done" if outcome.status == "done" else "not_run" if is_stopped else "failed",
        arguments=outcome.arguments,
        output=outcome.output,
        error=outcome.error,
        duration_ms=outcome.record.duration_ms if outcome.record else None,
    )
