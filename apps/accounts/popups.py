"""A pop-up is shown once, in two steps: a visible tab claims it, and says so when it has been on the screen.

A tab that closes between the two loses its claim after a moment, and the next page shows the pop-up.
"""

from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Now

from apps.accounts.models import Member, Notice

CLAIM_TIME = timedelta(seconds=10)


def claim(member: Member, tab: str) -> Notice | None:
    """The oldest that is due, unless another tab has it. Of two tabs that ask at once, one gets it."""
    free = member.due_popups().filter(Q(claimed_by__in=["", tab]) | Q(claimed_at__lt=Now() - CLAIM_TIME))
    for notice in free.order_by("created_at"):
        if free.filter(pk=notice.pk).update(claimed_by=tab, claimed_at=Now()):
            return notice
    return None


def mark_shown(notice: Notice) -> None:
    Notice.objects.filter(pk=notice.pk, shown_at=None).update(shown_at=Now())
