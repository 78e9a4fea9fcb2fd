"""Hands a question to the executable agents in turn. One that answers `unsupported` passes it on."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from apps.agents.envelope import Reply, Request
from apps.traces.models import Step
from apps.traces.recorder import Steps


@dataclass(frozen=True)
class Agent:
    name: str
    # Lower ranks are asked first.
    rank: int
    run: Callable[[Request], Steps[Reply]]


AGENTS: list[Agent] = []


def register(agent: Agent) -> None:
    AGENTS.append(agent)
    AGENTS.sort(key=lambda each: each.rank)


def control(request: Request) -> Steps[Reply]:
    declined = []
    for agent in AGENTS:
        given = {"rawInput": request.raw_input, "variables": ", ".join(request.variables)}
        with request.recorder.step(Step.Kind.AGENT, agent.name, "", dict(given)) as step:
            reply = yield from agent.run(
                replace(request, context=replace(request.context, agent=f"{agent.name}_agent"))
            )
            said = reply.envelope.additionalOutput
            step.status = reply.envelope.status
            step.output = {"outputType": reply.envelope.outputType, "rewriteInput": said.rewriteInput}
        if reply.envelope.status != "unsupported":
            return reply
        declined.append(reply)
        request = replace(request, claimed=request.claimed or reply.claimed)
    return next((reply for reply in declined if reply.claimed), declined[0])
