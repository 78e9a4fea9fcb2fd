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


def mark_read(notices: QuerySet[Notice]) -> int:
    return notices.filter(read_at=None).update(read_at=timezone.now())
