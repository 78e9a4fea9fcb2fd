from datetime import timedelta

from django.utils import timezone

from apps.ads.recordings.keeping import forget
from apps.ads.recordings.models import Recording
from apps.agents.models import Conversation
from apps.jobs.schedule import periodic

# Longer than any replay takes.
SPARED = timedelta(days=1)


@periodic("datasets.sweep", every=timedelta(hours=6))
def sweep() -> None:
    """Recordings that no version uses, and the conversations of replays whose process died."""
    before = timezone.now() - SPARED
    Conversation.objects.filter(is_replay=True, updated_at__lt=before).delete()
    forget(Recording.objects.filter(created_at__lt=before, items=None))
