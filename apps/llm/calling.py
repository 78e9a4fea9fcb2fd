"""One call to one endpoint."""

import json
from collections.abc import Generator
from contextlib import closing
from time import perf_counter
from typing import Any, cast

from django.db import connection
from django.utils.translation import gettext as _

from apps.core.text import width
from apps.llm import usage
from apps.llm.fragments import Calls, Fragment
from apps.llm.messages import Completion, Message, ModelFailed, Prompt
from apps.llm.models import Endpoint, Habit
from apps.llm.thinking import Thinking
from apps.llm.wire import Wire, unreadable

MAX_CALLS = 100
TOTAL_SECONDS = 600


class Call:
    def __init__(self, endpoint: Endpoint, prompt: Prompt, seconds: float = TOTAL_SECONDS) -> None:
        self.endpoint, self.prompt = endpoint, prompt
        self.wire = Wire(endpoint, seconds)
        self.completion = Completion()
        self.spent = usage.Spent()
        self.first_token_ms: float | None = None
        self.failure: ModelFailed | None = None
        self._words = Thinking(may_begin_in_thought=Habit.BEGINS_IN_THOUGHT in endpoint.habits)
        self._calls = Calls()
        self._reasoning = ""
        self._cut_short = False
        self._reported: dict[str, Any] = {}

    def run(self) -> Generator[Completion, None, None]:
        """Yields whenever the text or the calls have grown. Afterwards `completion` is the whole."""
        # A model thinks for seconds, and other turns need the pool's connections.
        if not connection.in_atomic_block:
            connection.close()
        try:
            yield from self._listen()
        except ModelFailed as failure:
            self.failure = failure
            raise
        finally:
            self._words.end(cut_short=self._cut_short)
            self.completion = self._so_far(ended=True)
            self.spent = self._counted()
            usage.add(self.endpoint, self.spent, failed=bool(self.failure))
            self._remember()

    def _listen(self) -> Generator[Completion, None, None]:
        from apps.llm.chat_model import ChatModel

        began = perf_counter()
        with closing(cast(Generator[Any, None, None], ChatModel.over(self.wire).chunks(self.prompt))) as chunks:
            for chunk in chunks:
                message, before = chunk.message, self.completion
                self._words.add(message.content)
                self._reasoning += message.additional_kwargs["reasoning_content"]
                for each in message.tool_call_chunks:
                    self._calls.add(Fragment(each["index"], each["id"] or "", each["name"] or "", each["args"] or ""))
                    if len(self._calls.drafts) > MAX_CALLS:
                        cause = _("It called more than %(count)s tools at once.") % {"count": MAX_CALLS}
                        raise unreadable(cause)
                self._cut_short |= (chunk.generation_info or {}).get("finish_reason") == "length"
                # Some servers send a running total with every chunk, and some send zeros.
                if message.usage_metadata and message.usage_metadata["input_tokens"]:
                    self._reported = message.usage_metadata
                self.completion = now = self._so_far()
                if self.first_token_ms is None and (message.content or now.reasoning or now.calls):
                    self.first_token_ms = round((perf_counter() - began) * 1000, 2)
                if (now.text, list(now.calls)) != (before.text, list(before.calls)):
                    yield now

    def _so_far(self, *, ended: bool = False) -> Completion:
        reasoning = self._reasoning + self._words.reasoning
        return Completion(self._words.text, reasoning, self._calls.so_far(ended=ended), self._cut_short)

    def _counted(self) -> usage.Spent:
        if self._reported:
            prompt, output = self._reported["input_tokens"], self._reported["output_tokens"]
            cached = self._reported["input_token_details"].get("cache_read", 0)
        elif self.failure and self.first_token_ms is None:
            return usage.Spent()
        else:
            said = self.completion
            sent = json.dumps([*map(without_images, self.prompt.messages), *self.prompt.tools], ensure_ascii=False)
            written = said.text + said.reasoning + "".join(call.name + call.arguments for call in said.calls)
            prompt, output, cached = estimate(sent), estimate(written), 0
        cost = self.endpoint.cost_of(prompt, cached, output)
        return usage.Spent(prompt, cached, output, cost, estimated=not self._reported)

    def _remember(self) -> None:
        endpoint = self.endpoint
        learnt = self.wire.habits | ({Habit.BEGINS_IN_THOUGHT} if self._words.began_in_thought else set())
        habits, error = (endpoint.habits, self.failure.cause) if self.failure else (sorted(learnt), "")
        if (habits, error) != (endpoint.habits, endpoint.last_error):
            endpoint.habits, endpoint.last_error = habits, error
            # It may have been pointed elsewhere meanwhile.
            same = Endpoint.objects.filter(id=endpoint.id, base_url=endpoint.base_url, model=endpoint.model)
            same.update(habits=habits, last_error=error)


def estimate(text: str) -> int:
    return -(-width(text) // 3)


def without_images(message: Message) -> Message:
    """With a note in place of each image's bytes."""

    def noted(part: Any) -> Any:
        url = part.get("image_url", {}).get("url", "") if isinstance(part, dict) else ""
        if not url.startswith("data:"):
            return part
        kind = url[5:50].partition(";")[0]
        return {"type": "image_url", "image_url": {"url": f"[{kind}, {len(url) * 3 // 4 // 1024} KB]"}}

    content = message.get("content")
    return message | {"content": [noted(part) for part in content]} if isinstance(content, list) else message
