from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.core.errors import Forbidden
from apps.traces.models import Origin, Rating, Trace
from apps.traces.tallies import count_rating

# Sent with `trace`, inside the transaction that changes its rating.
rated = Signal()


@transaction.atomic
def rate(member: Member, trace: Trace, rating: Rating | None) -> None:
    """Set the asker's rating, or take it back."""
    if trace.member_id != member.id or trace.origin == Origin.EVALUATION:
        raise Forbidden(_("Only the person who asked can rate an answer."))
    before = Trace.objects.select_for_update(no_key=True).values_list("rating", flat=True).get(id=trace.id)
    trace.rating = rating or ""
    trace.save(update_fields=["rating"])
    count_rating(trace, before)
    rated.send(Trace, trace=trace)
