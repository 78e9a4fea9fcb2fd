"""A model as judge. It sees answers as data, and never learns which version gave them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.configuration.reading import configured
from apps.configuration.settings import Settings
from apps.core.errors import Problem
from apps.core.text import storable
from apps.evaluation.runs.models import Outcome
from apps.llm.client import complete, endpoint_for
from apps.llm.context.building import task_prompt
from apps.llm.messages import ModelFailed, ModelUnavailable
from apps.traces.recorder import Recorder

LONGEST_REPLY, QUOTED, LONGEST_REASON = 20_000, 100, 1000  # characters
USUAL_RUBRIC = "The answer is correct, answers what was asked, and invents nothing."


class JudgeBroke(Problem):
    """There is no verdict, which says nothing of the answer."""


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str
    model: str


def has_model(organisation_id: UUID) -> bool:
    return endpoint_for(configured(organisation_id).settings.models, "judge") is not None


def require_model(organisation_id: UUID) -> None:
    if not has_model(organisation_id):
        message = _("No model is set up to judge. Add one under Settings, Models (%(url)s), or choose another judge.")
        raise ModelUnavailable(message % {"url": reverse("llm:list")})


@dataclass(frozen=True)
class ModelJudge:
    settings: Settings
    rubric: str
    turns: list[str]
    reference: str

    def judge(self, answer: str) -> Verdict:
        return self.ask("judge", {"answer": answer}, {"pass": Outcome.PASSED, "fail": Outcome.FAILED})

    def compare(self, a: str, b: str) -> Verdict:
        """In both orders, since models favour a place. Only a preference that survives the swap counts."""
        one, other = (
            self.ask("judge_pair", {"first": first, "second": second}, outcomes | {"tie": Outcome.TIE})
            for first, second, outcomes in (
                (a, b, {"first": Outcome.LOSS, "second": Outcome.WIN}),
                (b, a, {"first": Outcome.WIN, "second": Outcome.LOSS}),
            )
        )
        if one.outcome == other.outcome:
            # A reason speaks of places, which the reader did not see.
            return replace(one, reason=one.reason and _("With A first: %(reason)s") % {"reason": one.reason})
        return Verdict(Outcome.TIE, _("The verdict changed with the order of the answers."), one.model)

    def ask(self, prompt: str, answers: Mapping[str, str], outcomes: Mapping[str, Outcome]) -> Verdict:
        # The answers are kept whole: a verdict on half of one would be a verdict on something else.
        kept = {"rubric": self.rubric or USUAL_RUBRIC, "question": self.turns[-1], "reference": self.reference}
        earlier: dict[str, JsonValue] = {"earlier": list(self.turns[:-1])} if self.turns[:-1] else {}
        sent = task_prompt(self.settings, prompt, earlier, {k: v for k, v in kept.items() if v} | dict(answers))
        recorder = Recorder()
        try:
            reply = complete(self.settings.models, "judge", sent, recorder).text
        except ModelFailed as failure:
            cause = failure.cause or failure
            raise JudgeBroke(_("The call to the model failed. %(cause)s") % {"cause": cause}) from None
        except ModelUnavailable as problem:
            raise JudgeBroke(str(problem)) from None
        verdict, reason = read(reply)
        if verdict not in outcomes:
            said = " ".join(storable(reply).split())[:QUOTED]
            raise JudgeBroke(_("The model gave no single verdict. It said: “%(text)s”") % {"text": said})
        # The last call is the fallback's, if that stood in.
        return Verdict(outcomes[verdict], reason, recorder.steps[-1].input["endpoint"]["name"])


def read(reply: str) -> tuple[str, str]:
    """The verdict and its reason. Of two that differ, one may be quoted from the answer, so neither counts."""
    decoder, found, end = json.JSONDecoder(strict=False), {}, 0
    for opening in re.finditer(r'\{\s*"', reply[:LONGEST_REPLY]):
        if opening.start() >= end:
            with suppress(ValueError, RecursionError):
                said, end = decoder.raw_decode(reply, opening.start())
                if isinstance(verdict := said.get("verdict"), str):
                    found[verdict.strip().lower()] = storable(str(said.get("reason") or ""))[:LONGEST_REASON]
    return found.popitem() if len(found) == 1 else ("", "")
