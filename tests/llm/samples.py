import json

from apps.configuration.settings import Models
from apps.llm import client
from apps.llm.messages import Prompt

HELLO = Prompt([{"role": "user", "content": "Hello"}])
HEAD = b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n"
KEY = "sk-plum/harbour-42"


def complete(prompt=HELLO, recorder=None, **models):
    return client.complete(Models(**models), "policy", prompt, recorder)


def raw(*chunks, done=True):
    """A stream of exactly these chunks."""
    data = [f"data: {json.dumps(each, ensure_ascii=False)}\n\n".encode() for each in chunks]
    return iter([HEAD, *data, *([b"data: [DONE]\n\n"] if done else [])])


def delta(finish_reason=None, **fields):
    return {"choices": [{"delta": fields, "finish_reason": finish_reason}]}
