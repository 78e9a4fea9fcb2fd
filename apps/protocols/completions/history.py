"""From the messages that a client sends back to the conversation that gave them."""

import hashlib
import json
from dataclasses import dataclass
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef

from apps.accounts.models import Member
from apps.agents.models import Conversation, Turn
from apps.protocols.completions.schemas import Message
from apps.protocols.models import Exchange

Pair = tuple[str, str]

MAX_PAIRS = 20
MAX_CANDIDATES = 200


@dataclass(frozen=True)
class History:
    # A question that got no answer has a blank one.
    pairs: list[Pair]
    # Our record of its last answer.
    exchange: Exchange | None = None
    # The conversation has gone on since, as when an answer is regenerated or a question edited.
    overtaken: bool = False

    @property
    def digests(self) -> list[str]:
        return [digest(*pair) for pair in self.pairs if pair[1]]

    @property
    def held(self) -> int:
        """How many pairs the next turn will recall by itself. A branch's copies have no traces to recall them from."""
        return self.exchange.held if self.exchange and not self.overtaken else 0

    @property
    def foreign(self) -> list[Pair]:
        """The others."""
        answered = [place for place, pair in enumerate(self.pairs) if pair[1]]
        held = answered[-self.held :] if self.held else []
        return [pair for place, pair in enumerate(self.pairs) if place not in held]


def digest(question: str, answer: str) -> str:
    """Clients trim and reflow what they were sent."""
    return hashlib.sha256(json.dumps(["".join(each.split()) for each in (question, answer)]).encode()).hexdigest()[:32]


def pairs_in(messages: list[Message]) -> list[Pair]:
    pairs: list[Pair] = []
    for message in messages:
        if message.role == "user":
            pairs.append((message.text, ""))
        elif message.role == "assistant" and pairs:
            pairs[-1] = (pairs[-1][0], f"{pairs[-1][1]}\n{message.text}".strip())
    return pairs[-MAX_PAIRS:]


def history_of(member: Member, messages: list[Message]) -> History:
    unknown = History(pairs_in(messages))
    if not (digests := unknown.digests):
        return unknown
    *earlier, last = digests
    later = Turn.objects.filter(
        conversation=OuterRef("turn__conversation"), created_at__gt=OuterRef("turn__created_at")
    )
    same = Exchange.objects.filter(digest=last, turn__conversation__member=member).annotate(overtaken=Exists(later))
    # A client may send only its last few messages.
    fitting = [
        each
        for each in same.order_by("-created_at")[:MAX_CANDIDATES]
        if all(ours == theirs for ours, theirs in zip(reversed(each.earlier), reversed(earlier), strict=False))
    ]
    if not fitting:
        return unknown
    best = min(fitting, key=lambda each: (each.earlier != earlier, each.overtaken))
    return History(unknown.pairs, best, best.overtaken)


@transaction.atomic
def branch(last: Turn, into: Turn) -> None:
    """Give the new conversation of `into` a copy of the turns up to `last`, and none of those that came after."""
    conversation: Conversation = into.conversation
    conversation.title, conversation.language = last.conversation.title, last.conversation.language
    conversation.save(force_insert=True)
    turns = last.conversation.turns.filter(created_at__lte=last.created_at, state=Turn.State.DONE)
    copies = list(turns.order_by("-created_at")[:MAX_PAIRS])
    for turn in copies:
        turn.id, turn.conversation, turn.trace = uuid4(), conversation, None
    Turn.objects.bulk_create(copies)


@transaction.atomic
def remember(history: History, turn: Turn, question: str, answer: str) -> None:
    # Its conversation may have been deleted while it ran.
    if Turn.objects.select_for_update(no_key=True).filter(id=turn.id).values("id"):
        Exchange.objects.create(
            organisation=turn.organisation,
            turn=turn,
            digest=digest(question, answer),
            earlier=history.digests,
            held=history.held + 1,
        )
