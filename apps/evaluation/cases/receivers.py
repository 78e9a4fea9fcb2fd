from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from apps.agents.models import Conversation
from apps.evaluation.cases import actions, screenshots
from apps.evaluation.cases.models import Reason
from apps.evaluation.cases.sweep import RECENT, reasons_for, turns
from apps.traces.actions import rated
from apps.traces.models import Origin, Rating, Trace


@receiver(rated)
def follow_rating(trace: Trace, **_signal: Any) -> None:
    if trace.origin != Origin.TURN:
        return
    if trace.rating == Rating.DOWN:
        screenshots.want(actions.return_case(trace, *reasons_for(trace, actions.settings_of(trace.organisation_id))))
    else:
        actions.take_back(trace, Reason.RATED_DOWN)


@receiver(pre_delete, sender=Conversation)
def freeze_before_deleting(instance: Conversation, origin: object, **_signal: Any) -> None:
    """The sweep would come too late for its latest turns."""
    if origin is not instance:
        return
    settings = actions.settings_of(instance.organisation_id)
    unswept = turns().filter(turn__conversation=instance, case=None)
    if settings.swept_until:
        unswept = unswept.filter(created_at__gt=settings.swept_until - RECENT)
    # All are locked first, as the sweep locks a trace before its asker.
    for trace in unswept.select_for_update(of=["self"], no_key=True):
        if reasons := reasons_for(trace, settings):
            actions.return_case(trace, *reasons)
