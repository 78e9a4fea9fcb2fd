from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_scopes import scopes_disabled

from apps.accounts.models import Organisation
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.registry import job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.stories.shipped.installing import digest, install_playbooks
from apps.stories.shipped.models import Shipment

AT_ONCE = 20  # organisations
# After a job that has not installed them.
PAUSE = timedelta(hours=1)


@job("stories.install", label=_("Install the shipped stories"))
def install(run: Run) -> None:
    with run.transaction():
        install_playbooks(run.job.organisation)


@periodic("stories.install", every=timedelta(seconds=10))
def install_where_due() -> None:
    """One sweep serves a new organisation and a new release alike, and adds nothing to the making of either."""
    with scopes_disabled():
        current = Shipment.objects.filter(digest=digest()).values("organisation")
        begun = Job.objects.filter(kind=install.kind, created_at__gt=timezone.now() - PAUSE).values("organisation")
        due = list(Organisation.objects.exclude(id__in=current).exclude(id__in=begun)[:AT_ONCE])
    for organisation in due:
        enqueue(install(), organisation)
