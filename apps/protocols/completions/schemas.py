"""What we read of a request. Sampling settings, tools and the like are accepted, and have no effect."""

from typing import Any, Literal

from pydantic import BaseModel, Field


class Picture(BaseModel):
    url: str


class Part(BaseModel):
    type: str
    text: str = ""
    image_url: Picture | None = None


class Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: str | list[Part] | None = None

    @property
    def parts(self) -> list[Part]:
        return [Part(type="text", text=self.content)] if isinstance(self.content, str) else self.content or []

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts if part.type == "text").strip()


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ResponseFormat(BaseModel):
    type: Literal["text"]


class Completing(BaseModel):
    model: str
    messages: list[Message] = Field(min_length=1)
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    metadata: dict[str, Any] | None = None
    # Ignoring these would hand the caller something that it cannot use.
    n: Literal[1] | None = None
    response_format: ResponseFormat | None = None
