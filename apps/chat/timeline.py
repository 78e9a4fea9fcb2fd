"""Reading conversations: the list, what one holds, and what has changed in it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import get_language

from apps.accounts.models import Member
from apps.ads.models import AdAccount, ImportState
from apps.agents.models import Conversation, Turn
from apps.agents.suggestions import suggested_questions
from apps.cards.blocks import Card, Markdown, Question
from apps.chat.models import Event, Upload
from apps.core.rows import all_rows, columns, instance
from apps.tools.models import Confirmation
from apps.traces.models import Trace

PAGE = 20
ARRIVALS = (Event.Kind.ASKED, Event.Kind.UPLOADED)
# Sockets read these several times a turn.
EVENTS = f"SELECT {columns(Event)} FROM chat_event WHERE organisation_id = %s AND conversation_id = %s"
# The later events, and the earlier ones of the same turns.
SINCE = f"""
    WITH later AS ({EVENTS} AND number > %s)
    {EVENTS} AND number <= %s AND turn_id = ANY(ARRAY(SELECT turn_id FROM later))
    UNION ALL TABLE later ORDER BY number
"""
TURNS = f"""
    SELECT ARRAY(SELECT id FROM agents_picture WHERE turn_id = agents_turn.id ORDER BY created_at),
        {columns(Turn)}, {columns(AdAccount)}, {columns(Trace)}
    FROM agents_turn LEFT JOIN traces_trace ON traces_trace.id = trace_id
        LEFT JOIN ads_adaccount ON ads_adaccount.id = account_id
    WHERE agents_turn.organisation_id = %s AND conversation_id = %s AND agents_turn.id = ANY(%s)
"""


@dataclass(frozen=True)
class Entry:
    """A turn or an upload, as it stands now."""

    created_at: datetime
    turn: Turn | None = None
    upload: Upload | None = None
    # The page does not show it yet.
    new: bool = False
    events: Sequence[Event] = ()
    picture_ids: Sequence[UUID] = ()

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


def turns(
    conversation: Conversation, ids: Collection[UUID], events: Sequence[Event], new: Collection[UUID | None] = ()
) -> list[Entry]:
    """In no order."""
    rows = all_rows(TURNS, conversation.organisation_id, conversation.id, list(ids))
    entries = []
    for picture_ids, *rest in rows:
        turn = instance(Turn, values := iter(rest))
        turn.conversation = conversation
        account, trace = instance(AdAccount, values), instance(Trace, values)
        turn.account, turn.trace = account if account.pk else None, trace if trace.pk else None
        own = [event for event in events if event.turn_id == turn.id]
        entries.append(Entry(turn.created_at, turn=turn, new=turn.id in new, events=own, picture_ids=picture_ids))
    return entries


def uploads(conversation: Conversation) -> QuerySet[Upload]:
    """An import shows live figures of its account, so it goes when the grant does."""
    granted = conversation.uploads.filter(source__account__in=AdAccount.visible_to(conversation.member))
    return granted.select_related("source__account", "source__job")


def page(conversation: Conversation, number: int, before: datetime | None = None) -> tuple[list[Entry], bool]:
    """The last entries that had arrived by event `number`, and whether there are earlier ones."""
    later = Event.objects.filter(number__gt=number, kind__in=ARRIVALS)
    earlier = Q(created_at__lt=before) if before else Q()
    asked = conversation.turns.filter(earlier, ~Exists(later.filter(turn=OuterRef("id"))))
    dropped = uploads(conversation).filter(earlier, ~Exists(later.filter(upload=OuterRef("id"))))
    ids = list(asked.order_by("-created_at").values_list("id", flat=True)[: PAGE + 1])
    entries = turns(conversation, ids, list(conversation.events.filter(turn__in=ids)))
    entries += [Entry(upload.created_at, upload=upload) for upload in dropped.order_by("-created_at")[: PAGE + 1]]
    return sorted(entries, key=attrgetter("created_at"))[-PAGE:], len(entries) > PAGE


def changed(conversation: Conversation, seen: int) -> tuple[int, list[Entry]] | None:
    """If there are events after number `seen`: the last one's number, and the entries that they are about."""
    which = conversation.organisation_id, conversation.id, seen
    known = [instance(Event, iter(row)) for row in all_rows(SINCE, *which, *which)]
    if not (events := [event for event in known if event.number > seen]):
        return None
    ids = {subject for event in events if (subject := event.turn_id or event.upload_id)}
    new = {event.turn_id or event.upload_id for event in events if event.kind in ARRIVALS}
    entries = turns(conversation, ids, known, new)
    if any(event.upload_id for event in events):
        dropped = uploads(conversation).filter(id__in=ids)
        entries += [Entry(upload.created_at, upload=upload, new=upload.id in new) for upload in dropped]
    return events[-1].number, sorted(entries, key=attrgetter("created_at"))
