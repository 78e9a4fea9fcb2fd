"""With a model, it writes the lines. Those that fail a check are dropped, and patterns make up the number."""

from contextlib import suppress

from django.utils.translation import gettext as _
from pydantic import BaseModel, JsonValue, ValidationError

from apps.advisor.copy.patterns import Style
from apps.advisor.copy.placements import Kind
from apps.advisor.copy.tools import CHECK_TOOL, MAX_LINES, Batch, Brief, Checked, Text, Written, written
from apps.agents.envelope import Request
from apps.agents.guards import admit_to_model
from apps.agents.knowledge.agent import call
from apps.llm import client
from apps.llm.chores import OPENING, items_from
from apps.llm.context.building import task_prompt
from apps.llm.messages import ModelUnavailable
from apps.traces.recorder import Steps

# More are asked for than are shown, since some will be dropped.
SPARE = 2
LANGUAGES = {"zh": "Simplified Chinese", "en": "English"}


class Draft(BaseModel):
    text: Text
    kind: Kind = "title"
    style: str = ""


def by_model(request: Request, brief: Brief, batch: Batch) -> Steps[tuple[Batch, str]]:
    """The batch with the model's lines in place of composed ones, and what the asker should know of that."""
    settings = request.context.settings
    if not (settings.advisor.written and client.endpoint_for(settings.models, "policy")):
        return batch, ""
    try:
        admit_to_model(request)
        prompt = task_prompt(settings, "ad_copy", material_for(brief, batch))
        drafts = drafts_in(client.complete(settings.models, "policy", prompt, request.recorder).text)
    except ModelUnavailable as problem:
        return batch, str(problem)
    drafts = [each for each in drafts if each.kind in brief.counts and each.text not in brief.avoid][:MAX_LINES]
    if not drafts:
        return batch, _("The model gave no lines that could be used.")
    output = yield from call(request, CHECK_TOOL, lines=[each.text for each in drafts], facts=brief.facts)
    passed = [
        written(brief, each.kind, Style(each.style if each.style in Style.values else "plain"), each.text, "model")
        for each, result in zip(drafts, Checked.model_validate(output).lines, strict=True)
        if not result.flags and brief.admits(each.kind, each.text)
    ]
    # Patterns cannot translate, so they would add lines in the wrong language.
    spare = [] if passed and brief.language not in ("", batch.language) else batch.lines
    note = _("Lines of the model's that were dropped for their length, restricted words or facts not given: %(count)d.")
    dropped = len(drafts) - len(passed)
    return batch.model_copy(update={"lines": first_of(brief, passed + spare)}), note % {"count": dropped} * bool(
        dropped
    )


def material_for(brief: Brief, batch: Batch) -> dict[str, JsonValue]:
    return {
        "facts": brief.facts,
        "keywords": list(batch.keywords),
        "placement": brief.placement,
        "language": LANGUAGES[brief.language or batch.language],
        "tone": brief.tone,
        "styles": [str(each) for each in ([brief.style] if brief.style else Style)],
        "wanted": {
            kind: {
                "count": count + SPARE,
                "limits": [each.model_dump(exclude={"confirmed"}) for each in batch.limits[kind]],
            }
            for kind, count in brief.counts.items()
        },
        "avoid": list(brief.avoid),
    }


def drafts_in(answer: str) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    opening = OPENING.search(answer)
    for item in items_from(answer, opening.end()) if opening else ():
        with suppress(ValidationError):
            draft = Draft.model_validate({"text": item} if isinstance(item, str) else item)
            draft.text = " ".join(draft.text.split())
            drafts.setdefault(draft.text, draft)
    return list(drafts.values())


def first_of(brief: Brief, lines: list[Written]) -> list[Written]:
    distinct = [each for at, each in enumerate(lines) if all(each.text != other.text for other in lines[:at])]
    return [
        line
        for kind, count in brief.counts.items()
        for line in [each for each in distinct if each.kind == kind][:count]
    ]
