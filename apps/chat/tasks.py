from datetime import timedelta

from django.db.models.functions import Now
from django_scopes import scope

from apps.agents.models import Conversation
from apps.chat.actions import recover
from apps.chat.models import LEASE_TIME
from apps.jobs.schedule import periodic


@periodic("chat.recover", every=timedelta(seconds=4))
def recover_abandoned() -> None:
    """A page that looks does the same. This ends the turns that nobody comes back to."""
    lapsed = Conversation.objects.filter(lease__renewed_at__lt=Now() - LEASE_TIME)
    for conversation in lapsed.select_for_update(skip_locked=True, no_key=True, of=["self"]):
        with scope(organisation=conversation.organisation):
            recover(conversation)
