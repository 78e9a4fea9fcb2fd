"""The HTTP under LangChain.

It stands where the `openai` package's client would, which takes headers and keys from the environment, limits neither
the time nor the size of a stream, and reads an answer that is not a stream as an empty one.
"""

import re
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Any

import httpx
from django.utils.translation import gettext as _

from apps.core import outbound
from apps.core.errors import Problem
from apps.core.secrets import unseal, without
from apps.core.text import read_json
from apps.llm.chunks import Chunk
from apps.llm.messages import Message, ModelFailed
from apps.llm.models import Endpoint, Habit

# A token of a stream comes in some 300 bytes.
MAX_BYTES = 32 * 2**20
COMPLAINT_LENGTH = 4000
UNKNOWN = "unsupported|not supported|not permitted|not allowed|unknown|unrecognized|extra_forbidden"
# The words in a refusal that reveal each.
COMPLAINTS = {
    Habit.NO_STREAM_OPTIONS: "stream_options",
    Habit.MAX_COMPLETION_TOKENS: "max_completion_tokens",
    Habit.NEEDS_REASONING: "missing.{0,9}reasoning_content|reasoning_content.{0,40}(is missing|must be passed)",
    Habit.REFUSES_REASONING: f"({UNKNOWN}).{{0,80}}reasoning_content|reasoning_content.{{0,80}}({UNKNOWN})",
}


class Wire:
    def __init__(self, endpoint: Endpoint, seconds: float) -> None:
        self.endpoint, self.seconds = endpoint, seconds
        self.status: int | None = None
        self.habits = set(endpoint.habits)
        self.streamed = False
        self._key = ""

    def create(self, **payload: Any) -> closing[Generator[dict[str, Any], None, None]]:
        return closing(self._chunks(payload))

    def _chunks(self, payload: dict[str, Any]) -> Generator[dict[str, Any], None, None]:
        try:
            self._key = unseal(self.endpoint.sealed_key) if self.endpoint.sealed_key else ""
            headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
            limits: dict[str, Any] = {"timeout": min(self.endpoint.timeout, self.seconds), "max_bytes": MAX_BYTES}
            with outbound.client(headers=headers, **limits) as http, closing(self._post(http, payload)) as response:
                yield from self._read(response)
        except ModelFailed:
            raise
        except Problem as problem:
            raise ModelFailed(_("The model did not answer. Please try again later."), str(problem)) from None

    def _post(self, http: outbound.Client, payload: dict[str, Any]) -> httpx.Response:
        body = payload | self.endpoint.extra_body | {"messages": [*map(self._suited, payload["messages"])]}
        if Habit.NO_STREAM_OPTIONS in self.habits:
            body.pop("stream_options", None)
        if self.endpoint.max_output:
            # Most servers know only the older name, and OpenAI's newer models only the other.
            name = "max_completion_tokens" if Habit.MAX_COMPLETION_TOKENS in self.habits else "max_tokens"
            body[name] = self.endpoint.max_output
        url = httpx.URL(self.endpoint.base_url)
        url = url.copy_with(path=f"{url.path.rstrip('/')}/chat/completions")
        # A redirect would turn the request into a GET, whose failure would hide the cause.
        response = http.send(http.build_request("POST", url, json=body), stream=True, follow_redirects=False)
        self.status = response.status_code
        if response.is_success:
            return response
        with closing(response):
            said = response.read().decode(errors="replace")
        complaint = said[:COMPLAINT_LENGTH].lower()
        shown = {habit for habit, words in COMPLAINTS.items() if re.search(words, complaint)} - self.habits
        if shown and response.status_code in (400, 422):
            self.habits |= shown
            return self._post(http, payload)
        raise ModelFailed(refusal(response.status_code), f"HTTP {response.status_code}: {self._quoted(said)}")

    def _suited(self, message: Message) -> Message:
        if Habit.REFUSES_REASONING in self.habits:
            return {key: value for key, value in message.items() if key != "reasoning_content"}
        # A call that the workflow or another model made has none.
        is_wanted = Habit.NEEDS_REASONING in self.habits and message["role"] == "assistant"
        return {"reasoning_content": "", **message} if is_wanted else message

    def _read(self, response: httpx.Response) -> Iterator[dict[str, Any]]:
        call, end = response.request.extensions["call"], time.monotonic() + self.seconds
        finished = chosen = False
        for text, self.streamed in events(lines(response.iter_bytes())):
            if text == "[DONE]":
                finished = True
                break
            chunk = self._parsed(text)
            chosen |= bool(chunk.choices)
            finished |= bool(chunk.finish_reason) or not self.streamed
            yield chunk.regular()
            # Only an event puts it off: a server's comments to keep the line open do not.
            call.deadline = min(time.monotonic() + self.endpoint.timeout, end)
            call.seconds = self.seconds if call.deadline == end else self.endpoint.timeout
        if not finished:
            raise ModelFailed(
                _("The model's answer broke off. Please ask again."), _("The stream ended before the answer did.")
            )
        if not chosen:
            raise unreadable(_("The stream held no answer."))

    def _parsed(self, text: str) -> Chunk:
        try:
            chunk = Chunk.model_validate(read_json(text))
        except ValueError:
            chunk = None
        if chunk and (chunk.error or chunk.finish_reason == "error"):
            raise ModelFailed(_("The model's answer broke off. Please ask again."), self._quoted(text))
        if not chunk or not (self.streamed or chunk.choices):
            raise unreadable(_("This is not a chat completion: %(text)s") % {"text": self._quoted(text)})
        return chunk

    def _quoted(self, text: str) -> str:
        # Some servers' JSON escapes the slashes in it.
        return without(text, self._key, self._key.replace("/", r"\/"))


def unreadable(cause: str) -> ModelFailed:
    return ModelFailed(_("The model's answer could not be read. Please try again later."), cause)


def refusal(status: int) -> str:
    if status == 429:
        return _("The model is busy, or its quota is used up. Please try again later.")
    if status >= 500 or status == 408:
        return _("The model did not answer. Please try again later.")
    return _("The model refused the request. An operator can see why on the models page.")


def lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """Not httpx's `iter_lines`, which also breaks at U+2028 and others that JSON may hold as they are."""
    held = bytearray()
    for chunk in chunks:
        held += chunk
        if b"\n" in chunk:
            *whole, held = held.split(b"\n")
            yield from (line.decode("utf-8-sig", errors="replace").rstrip("\r") for line in whole)
    yield held.decode("utf-8-sig", errors="replace")


def events(lines: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each event's data, or else the whole body, and whether it was an event. A Content-Type is too often wrong."""
    others, any_event = [], False
    for line in lines:
        if line.startswith("data:"):
            any_event = True
            if data := line[5:].strip():
                yield data, True
        elif not any_event and not line.startswith(":"):
            others.append(line)
    if not any_event:
        yield "\n".join(others), False
