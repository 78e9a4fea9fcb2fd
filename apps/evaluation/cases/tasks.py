from datetime import timedelta
from time import monotonic

from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from django_scopes import scope, scopes_disabled

from apps.accounts.models import Organisation
from apps.evaluation.cases import screenshots
from apps.evaluation.cases.models import CaseSettings
from apps.evaluation.cases.sweep import FIRST_REACH, sweep
from apps.jobs.schedule import periodic
from apps.traces.models import Origin, Trace

EVERY = timedelta(seconds=5)
SECONDS = 4


@periodic("cases.sweep", every=EVERY)
def start_sweep() -> None:
    # No job, of which there would be thousands a day: the watermark says what is left to do.
    transaction.on_commit(sweep_all, robust=True)
    screenshots.start()


def sweep_all() -> None:
    deadline = monotonic() + SECONDS
    with scopes_disabled():
        swept = CaseSettings.objects.filter(organisation=OuterRef("id")).values("swept_until")
        marked = Organisation.objects.annotate(mark=Coalesce(Subquery(swept), Value(timezone.now() - FIRST_REACH)))
        new = Trace.objects.filter(organisation=OuterRef("id"), origin=Origin.TURN, created_at__gt=OuterRef("mark"))
        behind = list(marked.filter(Exists(new)))
    for done, organisation in enumerate(behind):
        with scope(organisation=organisation):
            sweep(organisation.id, seconds=max(0.2, (deadline - monotonic()) / (len(behind) - done)))
