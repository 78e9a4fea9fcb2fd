"""What one socket does, in plain synchronous code: carry out a page's messages, and draw what it has not yet seen."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Literal
from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpRequest
from django.template.loader import render_to_string
from django.utils import translation
from django_scopes import scope
from pydantic import BaseModel, Field

from apps.accounts.models import Member
from apps.accounts.rates import count_write
from apps.agents.envelope import Action
from apps.agents.models import Conversation
from apps.chat import actions, timeline
from apps.chat.glance import Glance, glance
from apps.chat.handshake import asker_of
from apps.chat.picker import picker_for
from apps.core.errors import Problem
from apps.core.refusals import explain


class Message(BaseModel):
    action: Literal["sync", "ask", "stop"]
    id: str = Field(pattern=r"^[\w-]{1,64}$")
    conversation: UUID | None = None
    # The number of the last event that the page shows.
    seen: int = Field(0, ge=0, lt=2**31)
    text: str = ""
    account: UUID | None = None
    about: str = ""
    does: Action | None = None
    images: list[str] = []


class Receipt(BaseModel):
    id: str
    refused: str = ""


class NotAllowed(Exception):
    """The session has ended, or its member may no longer ask."""


class Feed:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.conversation_id: UUID | None = None
        self.seen = 0
        self.member: Member | None = None
        self.latest = Glance(None, None, False, False, None)

    def look(self) -> Member:
        """The session is checked again whenever anything that the check reads has changed."""
        before, key = self.latest.standing, self.request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        self.member = self.member or asker_of(self.request)
        # The glance comes first, so that a change during the check is found by the next one.
        now = glance(key, self.member.id if self.member else None, self.conversation_id)
        if now.standing is None or now.standing != before:
            self.member = asker_of(self.request)
        if not self.member:
            raise NotAllowed
        self.latest = now
        return copy(self.member)

    @property
    def is_caught_up(self) -> bool:
        """As of the last look. A deleted conversation has no last event, so it never is."""
        return self.conversation_id is None or self.latest.last_event == self.seen

    def is_quiet(self) -> bool:
        """Whether a heartbeat has nothing to do."""
        self.look()
        return self.is_caught_up and not self.latest.has_lapsed and not self.latest.has_popup

    @contextmanager
    def as_member(self) -> Iterator[Member]:
        member = self.look()
        language = translation.get_language_from_request(self.request)
        with scope(organisation=member.organisation), translation.override(language):
            yield member

    def carry_out(self, message: Message) -> Receipt:
        if message.conversation:
            self.follow(message.conversation, message.seen)
        with self.as_member() as member:
            conversation = self.conversation(member)
            try:
                if message.action == "ask":
                    self.ask(member, conversation, message)
                elif conversation and message.action == "stop":
                    actions.stop(conversation)
                elif conversation:
                    actions.recover(conversation)
            except (Problem, Http404) as error:
                return Receipt(id=message.id, refused=explain(error)[1])
        return Receipt(id=message.id)

    def ask(self, member: Member, conversation: Conversation | None, message: Message) -> None:
        count_write(member)
        turn = actions.ask(
            member,
            message.id,
            message.text,
            conversation,
            message.account,
            message.about,
            message.does,
            message.images,
        )
        self.follow(turn.conversation_id, 0)

    def follow(self, conversation_id: UUID, seen: int) -> None:
        # After that our own count holds, since the page's lags behind by whatever is on its way there.
        if conversation_id != self.conversation_id:
            self.conversation_id, self.seen = conversation_id, seen

    def conversation(self, member: Member) -> Conversation | None:
        """As of the last look. Raises DoesNotExist for one that is deleted, or somebody else's."""
        if conversation := self.latest.conversation:
            conversation.member = member
        elif self.conversation_id:
            raise Conversation.DoesNotExist
        return conversation

    def news(self) -> str:
        """HTML for htmx to swap in, or nothing."""
        with self.as_member() as member:
            conversation = None if self.is_caught_up else self.conversation(member)
            if not conversation or not (change := timeline.changed(conversation, self.seen)):
                return ""
            self.seen, entries = change
            context = {"conversation": conversation, "entries": entries, "seen": self.seen}
            if any(entry.upload for entry in entries):
                # The upload may have selected an account since the conversation was read.
                conversation.refresh_from_db(fields=["account"])
                context["picker"] = picker_for(member, conversation.account_id)
            return render_to_string("chat/news.html", context, self.request)

    def popup_due(self) -> str:
        """HTML that has the page claim a pop-up, or nothing."""
        with self.as_member():
            return render_to_string("accounts/popup_due.html", {"due": True}) if self.latest.has_popup else ""
