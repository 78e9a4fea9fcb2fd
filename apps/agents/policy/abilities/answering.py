"""The two ways to end: a reply, or a question back."""

from contextlib import suppress
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BeforeValidator, Field
from pydantic_core import from_json

from apps.agents.envelope import Reply, ask_back
from apps.agents.policy import endings
from apps.agents.policy.choices import ability
from apps.agents.policy.run import Run
from apps.cards.blocks import Question
from apps.core.errors import Problem
from apps.core.text import storable
from apps.llm.messages import Completion

REPLY = "reply"
# Longer plain words are taken for the answer, and not for a remark before a call.
LONGEST_PREAMBLE = 160  # characters
CONFIDENCES = {"high": 0.9, "medium": 0.6, "low": 0.2}


def as_fraction(confidence: object) -> object:
    """Models also write 90, "90%" and "high". That is not worth another call."""
    said = str(confidence).strip().lower()
    with suppress(ValueError):
        number = float(said.removesuffix("%"))
        return number / 100 if number > 1 or said.endswith("%") else number
    return CONFIDENCES.get(said, confidence)


Confidence = Annotated[float, Field(ge=0, le=1), BeforeValidator(as_fraction)]
Words = Annotated[str, Field(pattern=r"\S")]


# The confidence comes first, so that it is known before any of the text is shown.
@ability(gettext_lazy("Writing the answer"), is_source=False)
def reply(run: Run, *, confidence: Confidence | None = None, text: Words) -> None:
    """Give the answer, in Markdown."""
    speech = run.speech
    if is_withheld(run, confidence):
        if run.brief.may_decline:
            run.ending = ask_back(_("I found nothing that answers this."), [], claimed=False)
            return
        speech.doubted = text
        raise Problem("Your confidence is low, so this was not shown. Try another way, and then reply.")
    speech.hear(text, is_whole=True)
    if not speech.unsourced:
        run.ending = endings.answered(run, uncertain=is_low(run, confidence))
    elif speech.corrected:
        run.ending = endings.summarised(run, _("The model's answer had a figure with no source, so it is not shown."))
    else:
        speech.corrected = True
        shown = " The sentences before the first of them have been shown: go on from there." if speech.text else ""
        raise Problem(f"These figures have no source: {', '.join(speech.unsourced[:10])}. Reply without them.{shown}")


@ability(gettext_lazy("Asking you"), is_source=False)
def ask_user(run: Run, question: Annotated[Words, Field(max_length=500)], options: list[str] = []) -> None:  # noqa: B006
    """Ask for what only the user knows."""
    options = [each.strip()[:200] for each in options[:6] if each.strip()]
    if unsourced := [figure for text in (question, *options) for figure in run.sources.check(text).unsourced]:
        raise Problem(f"These figures have no source: {', '.join(unsourced[:10])}. Ask without them.")
    run.ending = ask_back(question, [Question(label=each, ask=each) for each in options])


def is_low(run: Run, confidence: object) -> bool:
    return isinstance(confidence, int | float) and confidence < run.settings.policy.confidence


def is_withheld(run: Run, confidence: object) -> bool:
    has_another_way = run.brief.may_decline or (not run.speech.doubted and run.actions + 1 < run.limit)
    return is_low(run, confidence) and has_another_way and not run.speech.text


def overhear(run: Run, completion: Completion) -> None:
    """Show a reply's sentences while it is still being written."""
    # Until one call has ended, plain words may turn out to be reasoning that has only its closing tag.
    if not completion.calls and run.actions and len(completion.text) > LONGEST_PREAMBLE:
        run.speech.hear(storable(completion.text))
    if not completion.calls or completion.calls[0].name != REPLY:
        return
    with suppress(ValueError):
        match from_json(completion.calls[0].arguments, allow_partial="trailing-strings"):
            case {"text": str(text), **rest} if not is_withheld(run, as_fraction(rest.get("confidence"))):
                run.speech.hear(storable(text))


def settle_for_doubt(run: Run) -> Reply | None:
    """No better answer came after one that the model was not sure of."""
    if not run.speech.doubted or run.speech.text or run.sources.check(run.speech.doubted).unsourced:
        return None
    run.speech.begin()
    run.speech.hear(run.speech.doubted, is_whole=True)
    return endings.answered(run, uncertain=True)
