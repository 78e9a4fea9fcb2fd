from collections.abc import Callable
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation

from apps.accounts.models import Member, Notice, Role
from apps.core.text import storable

# Replaced by the app that holds conversations, which knows what each member speaks.
language_of: Callable[[Member], str] = lambda _member: settings.LANGUAGE_CODE  # noqa: E731


def notify(member: Member, text: str, url: str = "") -> Notice:
    return Notice.objects.create(
        organisation_id=member.organisation_id, member=member, text=storable(str(text)), url=url
    )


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
