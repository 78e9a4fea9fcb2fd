"""How many turns of a member may use a model in any minute."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q
from django.db.models.functions import Now

from apps.accounts.models import Member
from apps.configuration.models import ModelTurn

MINUTE = timedelta(minutes=1)
# Longer than any turn, which could otherwise be counted again.
KEPT = timedelta(hours=1)


@transaction.atomic
def admitted(member: Member, turn_id: UUID, a_minute: int) -> bool:
    """A turn that was admitted before is admitted again, and not counted. The clock is the database's."""
    # So that two processes cannot both take the last place.
    Member.objects.select_for_update(no_key=True).values("id").get(id=member.id)
    turns = ModelTurn.objects.filter(member=member)
    this, recent = Q(id=turn_id), Q(created_at__gt=Now() - MINUTE)
    counts = turns.filter(this | recent).aggregate(this=Count("id", filter=this), all=Count("id"))
    if counts["this"]:
        return True
    if counts["all"] >= a_minute:
        return False
    turns.filter(created_at__lt=Now() - KEPT).delete()
    ModelTurn.objects.create(id=turn_id, organisation_id=member.organisation_id, member=member, created_at=Now())
    return True
