"""Three ways to answer in one conversation. Each `ask` gives the answer's text in pieces, as they could be shown."""

import json
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add
from typing import Any

import httpx
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, HumanMessage, SystemMessage
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI

from apps.accounts.models import Member
from apps.agents.turns import Answered, run_turn
from apps.agents.workflow import open_turn
from apps.traces.recorder import Said

SYSTEM = "You are an advertiser's assistant. Use the tools, and answer briefly in the question's language."
THOUGHT = "Thought: say in a sentence what to do next."
ACTION = "Action: call the tool that the thought names."
ITERATION = "Iteration: if the results answer the question, give the answer. Otherwise say only CONTINUE."


class Ours:
    """The whole turn: workflow, recall, guards, the check of figures and the stored trace."""

    def __init__(self, member: Member) -> None:
        self.member, self.conversation_id = member, None

    def ask(self, question: str) -> Iterator[str]:
        turn = open_turn(self.member, question, self.conversation_id)
        for event in run_turn(turn):
            if isinstance(event, Said):
                yield event.text
            elif isinstance(event, Answered):
                said = event.envelope.additionalOutput
                assert (event.envelope.status, said.route) == ("success", "policy"), said.text
        self.conversation_id = turn.conversation.id


class Agent:
    """LangChain's `create_agent`, as it comes."""

    def __init__(self, chat: ChatOpenAI, tools: Sequence[StructuredTool]) -> None:
        self.graph = create_agent(chat, tools, system_prompt=SYSTEM)
        self.messages: list[BaseMessage] = []

    def ask(self, question: str) -> Iterator[str]:
        given = {"messages": [*self.messages, HumanMessage(question)]}
        for mode, data in self.graph.stream(given, stream_mode=["messages", "values"]):
            if mode == "values":
                self.messages = data["messages"]
            elif isinstance(data[0], AIMessageChunk):
                yield data[0].text


class ThreeNodes:
    """Thought, action and iteration are a model call each. The last iteration streams the answer itself."""

    def __init__(self, chat: ChatOpenAI, tools: Sequence[StructuredTool]) -> None:
        self.chat, self.tools = chat.bind_tools(tools), {each.name: each for each in tools}

    def node(self, role: str, messages: list[BaseMessage]) -> Iterator[AIMessage]:
        return self.chat.stream([SystemMessage(f"{SYSTEM}\n{role}"), *messages])

    def ask(self, question: str) -> Iterator[str]:
        messages: list[BaseMessage] = [HumanMessage(question)]
        while True:
            messages.append(reduce(add, self.node(THOUGHT, messages)))
            messages.append(action := reduce(add, self.node(ACTION, messages)))
            messages += [self.tools[call["name"]].invoke(call) for call in action.tool_calls]
            said = ""
            for chunk in self.node(ITERATION, messages):
                said += chunk.text
                if not "CONTINUE".startswith(said):
                    yield chunk.text
            if said != "CONTINUE":
                return


def rival_tool(client: httpx.Client, name: str, description: str, url: str, schema: dict[str, Any]) -> StructuredTool:
    def run(**arguments: str) -> str:
        return json.dumps(client.get(url.format(**arguments)).json(), ensure_ascii=False, separators=(",", ":"))

    return StructuredTool(name=name, description=description, args_schema=schema, func=run)
