from collections.abc import Callable
from dataclasses import asdict, dataclass
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone, translation

from apps.accounts.models import Member, Notice, Role
from apps.core.text import storable, storable_json

# Replaced by the app that holds conversations, which knows what each member speaks.
language_of: Callable[[Member], str] = lambda _member: settings.LANGUAGE_CODE  # noqa: E731

# Sent with `notice`, inside the transaction that makes it.
popup_due = Signal()


@dataclass(frozen=True)
class AskAgain:
    """A question as it was asked, unmasked. By its trace the chat finds the conversation that a follow-up needs."""

    question: str
    account_id: UUID | None = None
    trace_id: UUID | None = None


def notify(member: Member, text: str, url: str = "", *, ask_again: AskAgain | None = None) -> Notice:
    """With `ask_again`, the notice also pops up, with a button that asks the question."""
    notice = Notice.objects.create(
        organisation_id=member.organisation_id,
        member=member,
        text=storable(str(text)),
        url=url,
        ask_again=ask_again and storable_json(asdict(ask_again)),
    )
    if ask_again:
        popup_due.send(Notice, notice=notice)
    return notice


def keepers_of(owner_id: UUID | None) -> list[Member]:
    """The owner, or every operator if there is none who could act."""
    operators = list(Member.objects.filter(role=Role.OPERATOR, is_active=True))
    return [each for each in operators if each.id == owner_id] or operators


def notify_owner(owner_id: UUID | None, word: Callable[[], str], url: str) -> None:
    """The text is worded in each reader's language."""
    for member in keepers_of(owner_id):
        with translation.override(language_of(member)):
            notify(member, word(), url)


def notices_of(member: Member) -> QuerySet[Notice]:
    return Notice.objects.filter(member=member).order_by("-created_at")


def mark_read(member: Member, **which: object) -> None:
    """All of the member's notices, or those that `which` selects."""
    notices_of(member).filter(read_at=None, **which).update(read_at=timezone.now())
