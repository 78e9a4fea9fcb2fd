"""The one policy node. Each step is one model call, which plans, chooses a tool and decides whether to stop."""

import json
from contextlib import closing
from dataclasses import replace

from django.utils.translation import gettext as _

from apps.agents.envelope import Reply, Request
from apps.agents.guards import admit_to_model
from apps.agents.pictures import pictures_for_model
from apps.agents.policy import endings
from apps.agents.policy.abilities.answering import REPLY, overhear, settle_for_doubt
from apps.agents.policy.acting import act, take_in
from apps.agents.policy.choices import offer_abilities, offer_recalled, offer_tools
from apps.agents.policy.echoes import without
from apps.agents.policy.run import Brief, Run
from apps.agents.tools.recalling import recalled_for
from apps.llm import client
from apps.llm.context.building import policy_prompt
from apps.llm.context.situation import Observation, Situation
from apps.llm.messages import Completion, ModelUnavailable, ToolCall
from apps.traces.recorder import Steps, StepStarted


def answer(request: Request, brief: Brief = Brief()) -> Steps[Reply]:  # noqa: B008
    """Raises `ModelUnavailable` if no model has said anything, so that the caller can do without."""
    admit_to_model(request)
    run = begin(request, brief)
    rounds = 0
    while not run.ending:
        rounds += 1
        was_last, was_corrected = run.is_last_call, run.speech.corrected
        try:
            completion = yield from think(run)
        except ModelUnavailable as problem:
            if rounds == 1 and not run.speech.text:
                raise
            run.ending = settle_for_doubt(run) or endings.broken_off(run, str(problem))
            break
        yield from act(run, completion, rounds)
        # After the last call, only a reply that was sent back for its figures gets another.
        if was_last and not run.ending and run.speech.corrected == was_corrected:
            run.ending = settle_for_doubt(run) or endings.summarised(
                run, _("I ran out of steps before reaching an answer.")
            )
    yield from run.speech.news()
    return run.ending


def begin(request: Request, brief: Brief) -> Run:
    run = Run(request, brief)
    if brief.tools is None:
        offer_recalled(run, recalled_for(request, request.raw_input))
    else:
        offer_tools(run, brief.tools, {}, len(brief.tools))
    for step, name, arguments, output in brief.learnt:
        take_in(run, step, name, arguments, output)
    if brief.setback:
        run.observations.append(Observation(ToolCall("setback", "story", "{}"), 0, error=brief.setback))
    return run


def think(run: Run) -> Steps[Completion]:
    recorder = run.request.recorder
    yield StepStarted(len(recorder.steps) + 1, _("Thinking"))
    offer_abilities(run)
    if run.is_last_call:
        run.choices = {REPLY: run.choices[REPLY]}
    prompt = policy_prompt(run.settings, situation_of(run), recorder)
    for variable, part in prompt.shown.items():
        if variable in run.origins:
            run.sources.show(run.origins[variable], without(run.echoes, part))
    run.speech.begin()
    completion = Completion()
    with closing(client.stream(run.settings.models, "policy", prompt, recorder)) as growing:
        for completion in growing:
            overhear(run, completion)
            yield from run.speech.news()
    # Words with no call are a reply.
    words = ToolCall("words", REPLY, json.dumps({"text": completion.text}, ensure_ascii=False))
    return completion if completion.calls else replace(completion, text="", calls=[words])


def situation_of(run: Run) -> Situation:
    return Situation(
        question=run.request.raw_input,
        facts=run.facts,
        offers=[choice.offer for choice in run.choices.values()],
        recollection=run.recollection,
        observations=run.observations,
        prompt=run.brief.prompt,
        instructions=run.brief.instructions,
        images=pictures_for_model(run.request),
        last_call=run.is_last_call and run.limit > 0,
    )
