from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts.models import Member, Notice
from apps.core.text import storable


def notify(member: Member, text: str, url: str = "") -> Notice:
    return Notice.objects.create(
        organisation_id=member.organisation_id, member=member, text=storable(str(text)), url=url
    )


def notices_of(member: Member) -> QuerySet[Notice]:
    return Notice.objects.filter(member=member).order_by("-created_at")


def mark_read(member: Member, **which: object) -> None:
    """All of the member's notices, or those that `which` selects."""
    notices_of(member).filter(read_at=None, **which).update(read_at=timezone.now())
