"""A scripted OpenAI-compatible model behind real HTTP on loopback.

    model.play(("find_order", {"order_id": "A1"}), ("reply", {"text": "It has shipped."}))

A step of the script is a text, a tool call, a list of calls, a `Reply`, or a function of the request's JSON that gives
one of those. When the script is empty, the model is down.
"""

import json

import pytest
from django_scopes import scope

from apps.llm.models import Endpoint
from tests.loopback import Reply

PIECE = 7  # characters


class Scripted:
    def __init__(self, server):
        self.server, self.url = server, f"{server.url}/v1"
        server.routes["/v1/chat/completions"] = self.answer
        self.play()

    def play(self, *script):
        self.script, self.requests = list(script), []

    @property
    def prompts(self):
        """Each request as text."""
        return [json.dumps(each, ensure_ascii=False) for each in self.requests]

    def offered(self, number=-1):
        return [each["function"]["name"] for each in self.requests[number].get("tools", ())]

    def answer(self, asked):
        self.requests.append(request := json.loads(asked.body))
        if not self.script:
            return Reply({"error": {"message": "the model is down"}}, 400)
        step = self.script.pop(0)
        step = step(request) if callable(step) else step
        if not isinstance(step, str | tuple | list):
            return step
        deltas = list(deltas_of(step, len(self.requests)))
        usage = {"prompt_tokens": len(asked.body) // 3, "completion_tokens": len(deltas)}
        return events(deltas, {**usage, "total_tokens": sum(usage.values())})


def deltas_of(step, number):
    if isinstance(step, str):
        yield from ({"content": piece} for piece in pieces(step))
        return
    for index, (name, arguments) in enumerate([step] if isinstance(step, tuple) else step):
        opening = {"id": f"call_{number}_{index}", "type": "function", "function": {"name": name, "arguments": ""}}
        yield {"tool_calls": [{"index": index, **opening}]}
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        yield from ({"tool_calls": [{"index": index, "function": {"arguments": piece}}]} for piece in pieces(text))


def pieces(text):
    return [text[at : at + PIECE] for at in range(0, len(text), PIECE)]


def events(deltas, usage=None):
    """The raw bytes of a streamed answer. `deltas` may be a generator that waits between its items."""

    def event(**chunk):
        head = {"id": "scripted", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
        return f"data: {json.dumps(head | chunk)}\n\n".encode()

    yield b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n"
    for place, delta in enumerate(deltas):
        yield event(choices=[{"index": 0, "delta": delta if place else {"role": "assistant", **delta}}])
    yield event(choices=[{"index": 0, "delta": {}, "finish_reason": "stop"}])
    if usage:
        yield event(choices=[], usage=usage)
    yield b"data: [DONE]\n\n"


@pytest.fixture
def scripted(serve, organisation):
    """Adds an endpoint, the first as the default, and gives its `Scripted`, whose `endpoint` is the row."""

    def add(name="scripted", **fields):
        model = Scripted(serve())
        with scope(organisation=organisation):
            given = {"name": name, "base_url": model.url, "model": name, "is_default": not Endpoint.objects.exists()}
            model.endpoint = Endpoint.objects.create(organisation=organisation, **given, **fields)
        return model

    return add


@pytest.fixture
def llm(scripted):
    """The organisation's one model."""
    return scripted()
