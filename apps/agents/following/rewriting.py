"""A follow-up as a request that stands alone."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from apps.agents.envelope import Action, Reply, Request
from apps.agents.following import wording
from apps.agents.following.earlier import Earlier
from apps.agents.guards import admit_to_model, is_allowed
from apps.agents.tools.recalling import recalled_for
from apps.knowledge.models import asked_as
from apps.llm import client
from apps.llm.context.building import task_prompt
from apps.llm.messages import ModelUnavailable
from apps.tools.agents import CONTROLLER
from apps.tools.inputs import as_text
from apps.tools.registry import NoSuchTool
from apps.tools.slots import fill, only_values
from apps.traces.models import Step

DIGITS = re.compile(r"\d+")
PLURAL = re.compile(r"它们|[这那]些|其中|\b(?:they|them|their|those|these)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Rewrite:
    text: str
    # The call that it comes to, when that is known already.
    action: Action | None = None
    # It rests on a guess at the subject, so it counts only if an agent can answer it.
    is_guess: bool = False
    # The new subject. The words kept from the earlier question could find that question's passage again.
    topic: str = ""

    def is_met_by(self, reply: Reply) -> bool:
        # Figures are never given on a guess: their agent reads the follow-up as it was typed.
        if reply.variables and reply.envelope.outputType == "table":
            return False
        return reply.envelope.outputType != "answer" or asked_as(self.topic) in asked_as(
            reply.envelope.additionalOutput.text
        )

    def of(self, request: Request) -> Request:
        return replace(request, raw_input=self.text, action=self.action, unanswered=())


def in_code(request: Request, earlier: Earlier) -> Rewrite | None:
    # "Those" are rows, even when a passage has been quoted since.
    if earlier.has_variables or (request.variables and PLURAL.search(request.raw_input)):
        return None
    text, today = request.raw_input, request.context.today
    changed = wording.with_values(earlier.question, text, today)
    found = None
    if earlier.call:
        # The tool may have gone offline since.
        with suppress(NoSuchTool):
            found = again(request, earlier.call, changed) or onward(request, earlier.call)
    if not found and changed:
        found = Rewrite(changed)
    if not found and (guess := wording.with_subject(earlier.question, text, today)):
        found = Rewrite(guess, is_guess=True, topic="" if wording.PRONOUN.search(text) else wording.topic_of(text))
    return recorded(request, earlier, found)


def again(request: Request, call: Step, changed: str) -> Rewrite | None:
    """The same tool, with the values that the follow-up states in place of the old ones."""
    topic, today = wording.topic_of(request.raw_input), request.context.today
    tool = request.caller().find(call.name)
    if not topic or tool.is_agent or not only_values(tool.parameters, topic, today):
        return None
    # With nothing required, no default and no whole question is filled in.
    filled = fill({**tool.parameters, "required": []}, topic, today)
    if not filled.arguments or filled.doubtful or filled.unused:
        return None
    arguments = {**call.input, **filled.arguments}
    text = changed or " ".join([str(tool.label), *map(as_text, arguments.values())])
    return Rewrite(text, Action(tool=tool.name, arguments=arguments))


def onward(request: Request, call: Step) -> Rewrite | None:
    """Another tool, clearly meant, whose missing values the earlier call took or gave under the same names."""
    context = replace(request.context, agent=CONTROLLER)
    recalled = recalled_for(replace(request, context=context), request.raw_input)
    if not (recalled.clear and recalled.match):
        return None
    tool = request.caller().find(recalled.match)
    filled = fill(tool.parameters, request.raw_input, context.today)
    known = {**call.input, **(call.output if isinstance(call.output, dict) else {})}
    if not filled.missing or filled.doubtful or any(known.get(name) is None for name in filled.missing):
        return None
    carried = {name: known[name] for name in filled.missing}
    text = f"{request.raw_input} ({', '.join(as_text(each)[:80] for each in carried.values())})"
    return Rewrite(text, Action(tool=tool.name, arguments={**filled.arguments, **carried}))


def by_model(request: Request, earlier: Earlier) -> Rewrite | None:
    """Only with a small model, which is never there unless an operator chose one."""
    settings = request.context.settings
    if not client.endpoint_for(settings.models, "small"):
        return None
    material = {"earlier": earlier.question, "follow_up": request.raw_input}
    try:
        admit_to_model(request)
        prompt = task_prompt(settings, "rewrite", material)
        text = client.complete(settings.models, "small", prompt, request.recorder).text.strip()
    except ModelUnavailable:
        return None
    # A question is a source of figures, so a model may add none to it.
    is_faithful = set(DIGITS.findall(text)) <= set(DIGITS.findall(" ".join(material.values())))
    is_new = text not in ("", request.raw_input)
    return recorded(request, earlier, Rewrite(text, is_guess=True) if is_faithful and is_new else None)


def recorded(request: Request, earlier: Earlier, found: Rewrite | None) -> Rewrite | None:
    if not found or not is_allowed(found.text, request.context.settings.guards):
        return None
    given = {"rawInput": request.raw_input, "earlier": earlier.question}
    with request.recorder.step(Step.Kind.PLANNER, "rewrite", _("Reading the question"), dict(given)) as step:
        step.output = {"rewriteInput": found.text}
    return found
