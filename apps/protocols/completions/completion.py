"""One completion: its turn, and the answer whole or in chunks."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.agents.deciding import decision
from apps.agents.envelope import Envelope
from apps.agents.models import Turn
from apps.agents.turns import Answered, answer
from apps.agents.workflow import open_turn
from apps.core.errors import Problem
from apps.protocols import errors, running
from apps.protocols.asking import Options, outcome, read
from apps.protocols.completions.catalogue import account_of
from apps.protocols.completions.history import History, branch, history_of, remember
from apps.protocols.completions.schemas import Completing, Part
from apps.protocols.prose import as_text, defused
from apps.traces.recorder import Said

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Completion:
    asked: Completing
    history: History
    # As the client will send it back, which for a bare screenshot is not the turn's input.
    question: str
    turn: Turn

    def whole(self) -> dict[str, Any]:
        envelope = answer(self.turn)
        text = as_text(envelope.additionalOutput.card)
        self.keep(text)
        message = {"role": "assistant", "content": text, "refusal": None}
        choices = [{"index": 0, "message": message, "finish_reason": "stop", "logprobs": None}]
        return self.body("chat.completion", choices=choices, usage=self.usage, adsteward=outcome(envelope))

    async def stream(self) -> AsyncIterator[str]:
        try:
            async with aclosing(running.events_of(self.turn)) as events:
                yield self.delta({"role": "assistant", "content": ""})
                said = sent = ""
                async for event in events:
                    if isinstance(event, Said):
                        piece = defused(event.text, after=sent)
                        said, sent = said + event.text, sent + piece
                        yield self.delta({"content": piece})
                    elif isinstance(event, Answered):
                        yield await self.ending(event.envelope, said, sent)
                    else:
                        # A comment, so that no proxy takes a long turn for an idle connection.
                        yield ": working\n\n"
        except Exception:
            log.exception("Turn %s could not be streamed", self.turn.id)
            yield data(errors.openai(500, _("Something went wrong on our side. The server's log has the details.")))

    async def ending(self, envelope: Envelope, said: str, sent: str) -> str:
        rest = as_text(envelope.additionalOutput.card, said)
        rest = f"\n\n{rest}" if sent and rest else rest
        # Before the client has the end, and can send its next question.
        stored = running.started(self.turn.conversation.member, partial(self.keep, sent + rest))
        await asyncio.wrap_future(stored)
        events = [self.delta({"content": rest})] if rest else []
        events.append(self.delta({}, "stop", adsteward=outcome(envelope)))
        if self.asked.stream_options and self.asked.stream_options.include_usage:
            events.append(data(self.body("chat.completion.chunk", choices=[], usage=self.usage)))
        return "".join([*events, "data: [DONE]\n\n"])

    def keep(self, text: str) -> None:
        remember(self.history, self.turn, self.question, text)

    def delta(self, delta: dict[str, str], finish: str | None = None, **more: Any) -> str:
        choices = [{"index": 0, "delta": delta, "finish_reason": finish, "logprobs": None}]
        return data(self.body("chat.completion.chunk", choices=choices, **more))

    def body(self, kind: str, **fields: Any) -> dict[str, Any]:
        created = int(self.turn.created_at.timestamp())
        return {
            "id": f"chatcmpl-{self.turn.id.hex}",
            "object": kind,
            "created": created,
            "model": self.asked.model,
            **fields,
        }

    @property
    def usage(self) -> dict[str, int]:
        """What the turn's own model calls used."""
        trace = self.turn.trace
        read, written = (trace.prompt_tokens, trace.output_tokens) if trace else (0, 0)
        return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}


def data(value: dict[str, Any]) -> str:
    # In ASCII, since some clients split lines at U+2028 too.
    return f"data: {json.dumps(value)}\n\n"


def open_completion(member: Member, asked: Completing) -> Completion:
    options = read(Options, asked.metadata or {})
    account = account_of(member, asked.model)
    account_id = account.id if account else options.account_id
    messages = [each for each in asked.messages if each.role not in ("system", "developer")]
    if not messages or (question := messages.pop()).role != "user":
        raise Problem(_("The last message must be the user's."))
    images = [image_of(part) for part in question.parts if part.type != "text"]
    history = history_of(member, messages)
    last = history.exchange.turn if history.exchange else None
    action = decision(question.text, lambda: last)
    opened = partial(open_turn, member, question.text, today=options.today, action=action, images=images)
    if last and history.overtaken:
        branch(last, into=(turn := opened(account_id=account_id or last.account_id)))
    else:
        turn = opened(within=last.conversation_id if last else None, account_id=account_id)
    turn.history = history.foreign
    return Completion(asked, history, question.text, turn)


def image_of(part: Part) -> str:
    if part.type != "image_url" or not part.image_url:
        raise Problem(_("A question cannot have a part of the type “%(type)s”.") % {"type": part.type[:40]})
    return part.image_url.url
