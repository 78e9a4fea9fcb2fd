from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.core.errors import Forbidden
from apps.traces.models import Rating, Trace

# Sent with `trace`, inside the transaction that changes its rating.
rated = Signal()


@transaction.atomic
def rate(member: Member, trace: Trace, rating: Rating | None) -> None:
    """Set the asker's rating, or take it back."""
    if trace.member_id != member.id:
        raise Forbidden(_("Only the person who asked can rate an answer."))
    trace.rating = rating or ""
    trace.save(update_fields=["rating"])
    rated.send(Trace, trace=trace)
