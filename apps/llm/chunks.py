"""Brings the chunks of servers that are only nearly OpenAI-compatible into the one shape that LangChain reads."""

import json
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field, JsonValue

# No prompt is as long, and a sum of these must fit a column.
Count = Annotated[int, Field(ge=0, le=20_000_000)]


class Function(BaseModel):
    name: str | None = None
    arguments: JsonValue = None


class Call(BaseModel):
    index: int | None = None
    id: str | int | None = None
    function: Function | None = None

    def regular(self) -> dict[str, Any]:
        function = self.function or Function()
        given = function.arguments
        arguments = given if isinstance(given, str | None) else json.dumps(given, ensure_ascii=False)
        return {
            "index": self.index,
            "id": str(self.id or ""),
            "function": {"name": function.name, "arguments": arguments},
        }


class Delta(BaseModel):
    content: JsonValue = None
    refusal: str | None = None
    reasoning_content: JsonValue = None
    reasoning: JsonValue = None
    tool_calls: list[Call] | None = None

    def regular(self) -> dict[str, Any]:
        parts = self.content if isinstance(self.content, list) else []
        thought = words([part.get("thinking") for part in parts if isinstance(part, dict)])
        return {
            "role": "assistant",
            "content": words(self.content) or self.refusal or "",
            # A server that sends both says the same in each.
            "reasoning_content": words(self.reasoning_content) or words(self.reasoning) or thought,
            "tool_calls": [call.regular() for call in self.tool_calls or ()],
        }


class Choice(BaseModel):
    # It is a `message` from a server that ignores `stream`.
    delta: Delta | None = Field(default=None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None


class Details(BaseModel):
    cached_tokens: Count | None = None


class Counts(BaseModel):
    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None
    prompt_tokens_details: Details | None = None
    # DeepSeek's name for it.
    prompt_cache_hit_tokens: Count | None = None

    def regular(self) -> dict[str, Any]:
        cached = (self.prompt_tokens_details or Details()).cached_tokens or self.prompt_cache_hit_tokens or 0
        return {
            "prompt_tokens": self.prompt_tokens or 0,
            "completion_tokens": self.completion_tokens or 0,
            "prompt_tokens_details": {"cached_tokens": min(cached, self.prompt_tokens or 0)},
        }


class Chunk(BaseModel):
    choices: list[Choice] | None = None
    # Counts that make no sense spoil no answer.
    usage: Counts | JsonValue = Field(default=None, union_mode="left_to_right")
    error: JsonValue = None

    @property
    def finish_reason(self) -> str | None:
        return self.choices[0].finish_reason if self.choices else None

    def regular(self) -> dict[str, Any]:
        delta = (self.choices[0].delta if self.choices else None) or Delta()
        return {
            "choices": [{"index": 0, "delta": delta.regular(), "finish_reason": self.finish_reason}],
            "usage": self.usage.regular() if isinstance(self.usage, Counts) else None,
        }


def words(content: JsonValue) -> str:
    if isinstance(content, list):
        return "".join(map(words, content))
    if isinstance(content, dict):
        return words(content.get("text"))
    return content if isinstance(content, str) else ""
