"""A scripted model that takes 300 ms, plus 0.1 ms a prompt token and 20 ms an output token."""

import json
import re
import time
from collections.abc import Callable, Iterator
from typing import Any

from tests.loopback import Asked, Web
from tests.scripted import events

FIXED, PROMPT_TOKEN, OUTPUT_TOKEN = 0.3, 0.0001, 0.02  # seconds
# A token is four ASCII characters, or any other one.
TOKEN = re.compile(r"[\x00-\x7f]{1,4}|.", re.DOTALL)

Request = dict[str, Any]
# Words, or a tool's name and arguments.
Step = str | tuple[str, dict[str, Any]]


class Model:
    """`mind` decides each step from the request alone, so it knows only what it was shown."""

    def __init__(self, server: Web) -> None:
        self.url = f"{server.url}/v1"
        self.mind: Callable[[Request], Step] = lambda _request: ""
        self.is_timed = True
        self.prompt_tokens = self.calls = 0
        server.routes["/v1/chat/completions"] = self.answer

    def answer(self, asked: Asked) -> Iterator[bytes]:
        began, request = time.perf_counter(), json.loads(asked.body)
        sent = json.dumps([request.get("tools", []), request["messages"]], ensure_ascii=False, separators=(",", ":"))
        tokens = len(TOKEN.findall(sent))
        self.prompt_tokens += tokens
        self.calls += 1
        return events(self.paced(self.mind(request), began + FIXED + PROMPT_TOKEN * tokens))

    def paced(self, step: Step, due: float) -> Iterator[dict[str, Any]]:
        for delta, tokens in deltas_of(step, f"call_{self.calls}"):
            due += OUTPUT_TOKEN * tokens
            if self.is_timed:
                time.sleep(max(0, due - time.perf_counter()))
            yield delta


def deltas_of(step: Step, id: str) -> Iterator[tuple[dict[str, Any], int]]:
    if isinstance(step, str):
        yield from (({"content": token}, 1) for token in TOKEN.findall(step))
        return
    name, arguments = step
    opening = {"index": 0, "id": id, "type": "function", "function": {"name": name, "arguments": ""}}
    yield {"tool_calls": [opening]}, len(TOKEN.findall(name))
    for token in TOKEN.findall(json.dumps(arguments, ensure_ascii=False, separators=(",", ":"))):
        yield {"tool_calls": [{"index": 0, "function": {"arguments": token}}]}, 1


def offered(request: Request) -> list[str]:
    return [each["function"]["name"] for each in request.get("tools", ())]


def this_turn(request: Request) -> tuple[str, list[str]]:
    """The last question, and the tools' results since."""
    messages = request["messages"]
    place = max(number for number, each in enumerate(messages) if each["role"] == "user")
    return messages[place]["content"], [each["content"] for each in messages[place:] if each["role"] == "tool"]


def concluding(request: Request, text: str) -> Step:
    return ("reply", {"text": text}) if "reply" in offered(request) else text
