"""LangChain's model of an endpoint. Importing this takes seconds, so only a call does."""

from collections.abc import Iterator
from typing import Any, cast

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessageChunk, BaseMessage, ChatMessage
from langchain_core.outputs import ChatGenerationChunk
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from apps.llm.messages import Message, Prompt
from apps.llm.wire import Wire


class ChatModel(ChatOpenAI):
    """Keeps `reasoning_content`, which `ChatOpenAI` drops in both directions."""

    @classmethod
    def over(cls, wire: Wire) -> "ChatModel":
        return cls(
            model=wire.endpoint.model,
            temperature=wire.endpoint.temperature,
            base_url=wire.endpoint.base_url,
            use_responses_api=False,
            stream_usage=True,
            # Given all of these, it makes no client of its own. The wire holds the key.
            client=wire,
            async_client=wire,
            api_key=SecretStr("unused"),
            openai_proxy=None,
            http_socket_options=(),
        )

    def chunks(self, prompt: Prompt) -> Iterator[ChatGenerationChunk]:
        """Not `stream`, whose callbacks send every prompt to LangSmith if the environment says so."""
        tools: dict[str, Any] = {"tools": list(prompt.tools)} if prompt.tools else {}
        return self._stream([as_written(message) for message in prompt.messages], **tools)

    def _get_request_payload(self, input_: LanguageModelInput, **options: Any) -> dict[str, Any]:
        payload = super()._get_request_payload(input_, **options)
        for sent, message in zip(payload["messages"], cast(list[BaseMessage], input_), strict=True):
            sent.update(message.additional_kwargs)
        return payload

    def _convert_chunk_to_generation_chunk(
        self, chunk: dict[str, Any], default_chunk_class: type, base_generation_info: dict[str, Any] | None
    ) -> ChatGenerationChunk | None:
        converted = super()._convert_chunk_to_generation_chunk(chunk, AIMessageChunk, base_generation_info)
        assert converted
        converted.message.additional_kwargs["reasoning_content"] = chunk["choices"][0]["delta"]["reasoning_content"]
        return converted


def as_written(message: Message) -> ChatMessage:
    """An `AIMessage` would write a call's arguments anew, and the trace would no longer show what was sent."""
    rest = {key: value for key, value in message.items() if key not in ("role", "content")}
    return ChatMessage(role=message["role"], content=message.get("content") or "", additional_kwargs=rest)
