"""Reading conversations: the list, what one holds, and what has changed in it."""

from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.urls import reverse
from django.utils.translation import get_language

from apps.accounts.models import Member
from apps.ads.models import AdAccount, ImportState
from apps.agents.models import Conversation, Picture, Turn
from apps.agents.suggestions import suggested_questions
from apps.cards.blocks import Card, Markdown, Question
from apps.chat.models import Event, Upload
from apps.tools.models import Confirmation

PAGE = 20
ARRIVALS = (Event.Kind.ASKED, Event.Kind.UPLOADED)


@dataclass(frozen=True)
class Entry:
    """A turn or an upload, as it stands now."""

    created_at: datetime
    turn: Turn | None = None
    upload: Upload | None = None
    # The page does not show it yet.
    new: bool = False

    @property
    def steps(self) -> list[str]:
        return [event.label for event in self.events if event.kind == Event.Kind.STEP]

    @property
    def said(self) -> Card | None:
        """The words of an answer that is not finished, or never was."""
        text = "".join(event.label for event in self.events if event.kind == Event.Kind.SAID)
        return Card(language=get_language() or "en", blocks=[Markdown(text=text)]) if text else None

    @property
    def interrupted(self) -> bool:
        return any(event.kind == Event.Kind.INTERRUPTED for event in self.events)

    @property
    def unanswered_write(self) -> bool:
        """The turn confirmed a write, which went out, and then it ended without saying what came of it."""
        turn, state = self.turn, Confirmation.State
        if not turn or turn.state != Turn.State.STOPPED or not (confirmed := (turn.action or {}).get("confirm")):
            return False
        return Confirmation.objects.filter(id=confirmed, state__in=[state.RUNNING, state.DONE, state.FAILED]).exists()

    @property
    def events(self) -> list[Event]:
        return list(self.turn.events.all()) if self.turn else []

    @property
    def suggestions(self) -> list[Question]:
        if self.upload and self.upload.source.state == ImportState.IMPORTED:
            return suggested_questions(self.upload.source.account)
        return []

    @property
    def card_url(self) -> str:
        return card_url(self.turn.id) if self.turn else ""


def card_url(turn_id: UUID) -> str:
    """What the addresses of an answer's blocks begin with."""
    return reverse("chat:block", args=[turn_id, 0]).removesuffix("0/")


def conversations(member: Member, search: str = "") -> QuerySet[Conversation]:
    """The latest first. Each word must be in the title or in some question."""
    found = Conversation.visible_to(member)
    for word in search[:100].split():
        asked = Turn.objects.filter(conversation=OuterRef("id"), input__icontains=word)
        found = found.filter(Q(title__icontains=word) | Exists(asked))
    return found.order_by("-updated_at", "id")


def turns(conversation: Conversation) -> QuerySet[Turn]:
    return (
        conversation.turns.select_related("trace", "account").prefetch_related("events", pictures()).defer("variables")
    )


def pictures() -> "Prefetch[str]":
    return Prefetch("pictures", Picture.objects.only("id", "turn_id"))


def uploads(conversation: Conversation) -> QuerySet[Upload]:
    """An import shows live figures of its account, so it goes when the grant does."""
    granted = conversation.uploads.filter(source__account__in=AdAccount.visible_to(conversation.member))
    return granted.select_related("source__account", "source__job")


def page(conversation: Conversation, number: int, before: datetime | None = None) -> tuple[list[Entry], bool]:
    """The last entries that had arrived by event `number`, and whether there are earlier ones."""
    later = Event.objects.filter(number__gt=number, kind__in=ARRIVALS)
    earlier = Q(created_at__lt=before) if before else Q()
    asked = turns(conversation).filter(earlier, ~Exists(later.filter(turn=OuterRef("id"))))
    dropped = uploads(conversation).filter(earlier, ~Exists(later.filter(upload=OuterRef("id"))))
    entries = [Entry(turn.created_at, turn=turn) for turn in asked.order_by("-created_at")[: PAGE + 1]]
    entries += [Entry(upload.created_at, upload=upload) for upload in dropped.order_by("-created_at")[: PAGE + 1]]
    return sorted(entries, key=attrgetter("created_at"))[-PAGE:], len(entries) > PAGE


def changed(conversation: Conversation, events: list[Event]) -> list[Entry]:
    """The entries that these events are about."""
    ids = {subject for event in events if (subject := event.turn_id or event.upload_id)}
    new = {event.turn_id or event.upload_id for event in events if event.kind in ARRIVALS}
    entries = [Entry(turn.created_at, turn=turn, new=turn.id in new) for turn in turns(conversation).filter(id__in=ids)]
    if any(event.upload_id for event in events):
        dropped = uploads(conversation).filter(id__in=ids)
        entries += [Entry(upload.created_at, upload=upload, new=upload.id in new) for upload in dropped]
    return sorted(entries, key=attrgetter("created_at"))
