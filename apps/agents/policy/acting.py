"""Carries out what a model chose, within the guards. Whatever is refused or fails goes back to it as an error."""

import json
from collections.abc import Sequence
from dataclasses import replace

from pydantic import JsonValue

from apps.agents.figures.sources import Origin
from apps.agents.memory.recollecting import variable_name
from apps.agents.policy.abilities.answering import REPLY
from apps.agents.policy.echoes import invented, without
from apps.agents.policy.run import Choice, Run
from apps.agents.tools import replies
from apps.core.errors import Problem
from apps.core.text import read_json
from apps.llm.context.situation import Observation
from apps.llm.messages import Completion, ToolCall
from apps.tools.calling import NeedsConfirmation
from apps.tools.tool import Arguments
from apps.traces.models import Step
from apps.traces.recorder import Steps, StepStarted


class Refused(Problem):
    """By a guard. Its words are for the model."""


def act(run: Run, completion: Completion, round: int) -> Steps[None]:
    for place, call in enumerate(due(run, completion.calls)):
        seen = Observation(replace(call, id=unique_id(run, call)), round, completion.text, completion.reasoning)
        try:
            choice, arguments = admitted(run, call, place)
            yield StepStarted(len(run.request.recorder.steps) + 1, choice.label)
            seen = carried_out(run, seen, choice, arguments)
        except Refused as refusal:
            with run.request.recorder.step(Step.Kind.GUARD, call.name[:200], "", call.arguments[:2000]) as step:
                step.status, step.error = "unsupported", str(refusal)
            seen = replace(seen, error=str(refusal))
        except NeedsConfirmation as pause:
            run.ending = replies.confirmation(run.request.context, pause)
        except Problem as problem:
            seen = replace(seen, error=str(problem))
        run.actions += 1
        run.observations.append(seen)
        if run.ending:
            return


def due(run: Run, calls: Sequence[ToolCall]) -> Sequence[ToolCall]:
    """A reply beside a look-up was written without its result, so the model is asked again once that has come."""
    others = [each for each in calls if each.name != REPLY and each.name in run.choices]
    if any(run.choices[each.name].is_source for each in others):
        return [each for each in calls if each.name != REPLY]
    return sorted(calls, key=lambda each: each.name == REPLY) if others else calls


def unique_id(run: Run, call: ToolCall) -> str:
    """Some servers give every call the same id, and refuse a history that holds one twice."""
    is_new = call.id and all(call.id != each.call.id for each in run.observations)
    return call.id if is_new else f"call_{len(run.observations) + 1}_again"


def admitted(run: Run, call: ToolCall, place: int) -> tuple[Choice, Arguments]:
    if not (choice := run.choices.get(call.name)):
        raise Refused("There is no such tool among those offered to you.")
    if place and run.is_last_call:
        raise Refused("No action is left, so this was not run.")
    if (arguments := arguments_of(call)) is None:
        raise Refused("The arguments are not a JSON object. Call it again with valid JSON.")
    for earlier in run.observations if choice.is_source else ():
        if (
            earlier.call.name == call.name
            and arguments_of(earlier.call) == arguments
            and earlier.call.id in run.carried_out
        ):
            raise Refused(
                f"You have made this very call. {f'See {earlier.variable}.' if earlier.variable else 'It failed.'}"
            )
    return choice, arguments


def arguments_of(call: ToolCall) -> Arguments | None:
    try:
        arguments = read_json(call.arguments.strip() or "{}", strict=False)
    except ValueError:
        return None
    return arguments if isinstance(arguments, dict) else None


def carried_out(run: Run, seen: Observation, choice: Choice, arguments: Arguments) -> Observation:
    run.carried_out.add(seen.call.id)
    if choice.is_source:
        run.echoes |= invented(arguments, run.sources)
    with run.request.recorder.step(Step.Kind.TOOL, seen.call.name, choice.label, arguments) as step:
        step.output = output = choice.run(arguments)
    if choice.draw:
        run.findings += choice.draw(arguments, output)
    return kept(run, seen, step.number, choice.label if choice.is_source else None, output)


def take_in(run: Run, step: int, name: str, arguments: Arguments, output: JsonValue) -> None:
    """A call that was made before the policy began."""
    call = ToolCall(f"step_{step}", name, json.dumps(arguments, ensure_ascii=False))
    run.carried_out.add(call.id)
    label = run.request.recorder.steps[step - 1].label or name
    run.observations.append(kept(run, Observation(call, 0), step, label, output))


def kept(run: Run, seen: Observation, step: int, source: str | None, output: JsonValue) -> Observation:
    variable = variable_name(run.recollection.turn_number, step)
    if source:
        run.origins[variable] = Origin(source, step)
        run.sources.add(run.origins[variable], without(run.echoes, output))
    return replace(seen, variable=variable, output=output)
