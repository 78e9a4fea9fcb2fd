import json
from collections.abc import Callable
from enum import IntEnum
from typing import Any, ParamSpec, TypeVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError

from apps.agents.models import Conversation
from apps.chat import popups
from apps.chat.events import group_of
from apps.chat.feed import Feed, Message, NotAllowed, Receipt
from apps.chat.handshake import asker_of, from_our_page, request_of
from apps.chat.layer import ChannelLayer
from apps.core.errors import TooLarge
from apps.core.outages import is_outage
from apps.core.text import shallow, storable_json

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# In case that hint is lost.
REMIND_SECONDS = 0.3


class Close(IntEnum):
    UNREADABLE = 4400
    NOT_ALLOWED = 4403
    NOT_FOUND = 4404
    UNAVAILABLE = 4503


async def on_thread(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Not on the one thread that all of a process's consumers would otherwise share."""
    result: Result = await database_sync_to_async(work, thread_sensitive=False)(*args, **kwargs)
    return result


class ChatConsumer(AsyncWebsocketConsumer):
    """Takes JSON messages, and answers each with the conversation's news as HTML and then a JSON receipt."""

    channel_layer: ChannelLayer
    group = ""
    member_group = ""
    closed = False
    # The receipt of a question that has not been drawn yet.
    owed: Receipt | None = None

    async def __call__(self, *arguments: Any) -> None:
        """Not `disconnect`, which is skipped when the page goes while something is being sent to it."""
        try:
            await super().__call__(*arguments)
        finally:
            self.channel_layer.end_channel(self.channel_name)
            await self.leave()
            if self.member_group:
                await self.channel_layer.group_discard(self.member_group, self.channel_name)

    async def connect(self) -> None:
        request = request_of(self.scope)
        self.feed = Feed(request)
        if from_our_page(request) and (member := await on_thread(asker_of, request)):
            self.feed.member = member
            self.member_group = popups.group_of(member.id)
            await self.accept()
        else:
            await self.end(Close.NOT_ALLOWED)

    async def dispatch(self, message: dict[str, Any]) -> None:
        if self.closed and message["type"] != "websocket.disconnect":
            return
        try:
            await super().dispatch(message)
        except NotAllowed:
            await self.end(Close.NOT_ALLOWED)
        except Conversation.DoesNotExist:
            await self.end(Close.NOT_FOUND)
        except DatabaseError as error:
            if not is_outage(error):
                raise
            # The page reconnects, and sends again whatever has no receipt.
            await self.end(Close.UNAVAILABLE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = Message.model_validate(storable_json(shallow(json.loads(text_data or ""))))
        except (ValueError, RecursionError, TooLarge):
            await self.end(Close.UNREADABLE)
            return
        if self.owed:
            await self.changed()
        was_listening = message.conversation and self.group == group_of(message.conversation)
        if message.action == "sync" and message.conversation == self.feed.conversation_id:
            await self.join()
            if await on_thread(self.feed.is_quiet):
                await self.send(Receipt(id=message.id).model_dump_json())
                return
        receipt = await on_thread(self.feed.carry_out, message)
        if message.action == "ask" and not receipt.refused and was_listening:
            # Its own hint is due in a moment. Most turns have ended by then, and so are drawn once.
            self.owed = receipt
            self.reminder = self.channel_layer.remind(self.channel_name, {"type": "changed"}, REMIND_SECONDS)
            return
        # Join before reading, so that nothing falls between the two, and every time, since Valkey may have been away.
        await self.join()
        await self.changed()
        if message.action == "sync":
            await self.noticed()
        await self.send(receipt.model_dump_json())

    async def changed(self, message: object = None) -> None:
        if html := await on_thread(self.feed.news):
            await self.send(html)
        if receipt := self.owed:
            self.owed = None
            self.reminder.cancel()
            await self.send(receipt.model_dump_json())

    async def noticed(self, message: object = None) -> None:
        if html := await on_thread(self.feed.popup_due):
            await self.send(html)

    async def join(self) -> None:
        await self.channel_layer.group_add(self.member_group, self.channel_name)
        if self.feed.conversation_id:
            group = group_of(self.feed.conversation_id)
            if group != self.group:
                await self.leave()
            self.group = group
            await self.channel_layer.group_add(group, self.channel_name)

    async def leave(self) -> None:
        if self.group:
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def end(self, code: Close) -> None:
        self.closed = True
        await self.close(code.value)
