import sys
import time
from collections.abc import Callable
from statistics import median

import httpx
from django.conf import settings
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI

from apps.accounts.models import Member
from apps.llm.models import Endpoint
from apps.tools.actions import create_tool
from apps.tools.agents import CONTROLLER
from apps.tools.definition import define
from apps.tools.models import Sample
from benchmarks.harness import fetch_embedder, instance, sized, slower, verdict
from benchmarks.policy import tasks
from benchmarks.policy.contenders import Agent, Ours, ThreeNodes, rival_tool
from benchmarks.policy.model import Model
from tests.loopback import Web

ROUNDS = sized(7, 1)

Contender = Ours | Agent | ThreeNodes


def install(member: Member, server: Web, client: httpx.Client) -> list[StructuredTool]:
    """The same tools for us and for the others."""
    theirs = []
    for name, (description, path, argument) in tasks.TOOLS.items():
        properties = {argument: {"type": "string"}} if argument else {}
        schema = {"type": "object", "properties": properties, "required": list(properties)}
        content = {"kind": "http", "description": description, "parameters": schema, "http": {"url": server.url + path}}
        samples = {Sample.Kind.POSITIVE: [description, f"订单的物流没更新，{description}"]}
        create_tool(member, name, define(content), tags=[CONTROLLER], samples=samples, publish=True)
        theirs.append(rival_tool(client, name, description, server.url + path, schema))
    return theirs


def first_sentence(contender: Contender, number: int) -> float:
    question, expected = tasks.stuck(number)
    began, seconds, text = time.perf_counter(), 0.0, ""
    for piece in contender.ask(question):
        text += piece
        if not seconds and "。" in text:
            seconds = time.perf_counter() - began
    assert expected in text.partition("。")[0], text
    return seconds


def race(model: Model, makers: list[Callable[[], Contender]]) -> list[bool]:
    model.mind, model.is_timed = tasks.trace_parcel, True
    rounds = [[first_sentence(make(), 1001 + number) for make in makers] for number in range(ROUNDS + 1)]
    # The first round imports and connects.
    ours, agent, nodes = (median(each) for each in zip(*rounds[1:], strict=True))
    return [
        slower(f"the first sentence, against {name}", ours, theirs, limit)
        for name, theirs, limit in (("three nodes", nodes, 0.5), ("create_agent", agent, 1.1))
    ]


def prompt_tokens(model: Model, contender: Contender) -> int:
    model.mind, model.is_timed, model.prompt_tokens = tasks.read_scans, False, 0
    for question, gate in tasks.conversation():
        text = "".join(contender.ask(question))
        assert gate in text, (question, text)
    return model.prompt_tokens


def main() -> bool:
    fetch_embedder()
    with instance() as member, Web().running() as server, httpx.Client(trust_env=False) as client:
        settings.ALLOW_HOSTS = f"127.0.0.1:{server.server_port}"
        server.otherwise, model = tasks.serve, Model(server)
        tools = install(member, server, client)
        Endpoint.objects.create(
            organisation=member.organisation, name="scripted", base_url=model.url, model="scripted", is_default=True
        )
        chat = ChatOpenAI(base_url=model.url, model="scripted", api_key="none", http_client=client, streaming=True)
        met = race(model, [lambda: Ours(member), lambda: Agent(chat, tools), lambda: ThreeNodes(chat, tools)])
        ours, theirs = prompt_tokens(model, Ours(member)), prompt_tokens(model, Agent(chat, tools))
        shown = f"{ours:,} / {theirs:,} = {ours / theirs:.2f}"
        return all([*met, verdict("prompt tokens of ten turns, against create_agent", shown, ours / theirs, 0.3)])


if __name__ == "__main__":
    sys.exit(not main())
