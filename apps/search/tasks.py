import time
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.db.models.functions import Now
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_scopes import scope

from apps.accounts.models import Organisation
from apps.core.errors import Problem
from apps.jobs.actions import enqueue
from apps.jobs.models import Job, State
from apps.jobs.registry import Result, Work, job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.search import embedders, embedding, filling
from apps.search.models import Embedder

# After it failed or was cancelled.
FILL_AGAIN_AFTER = timedelta(minutes=15)


@job("search.change_model", label=_("Change the embedding model"))
def change_model(run: Run, embedder_id: UUID, by_default: bool) -> Result:
    """The old model stays in use until the new one is here."""
    embedder = Embedder.objects.get(id=embedder_id)
    if download := embedding.download_of(embedder):
        embedding.ask_for(download, at_once=True)
        while download.running():
            run.progress(0.9 * download.state().fraction, gettext("Downloading the embedding model"))
            time.sleep(embedders.POLL_SECONDS)
        if not download.ready:
            reason = download.state().error or gettext("the download was interrupted")
            raise Problem(gettext("Could not get the model: %(reason)s") % {"reason": reason})
    with run.transaction():
        later = Job.objects.filter(kind=run.job.kind, created_at__gt=run.job.created_at)
        if later.filter(state=State.SUCCEEDED).exists():
            raise Problem(gettext("Another model has been chosen since."))
        embedders.switch(embedder, run.job.started_by, by_default=by_default)
        return run.succeed({"model": embedder.name})


@job("search.fill", label=_("Add missing vectors"))
def fill_vectors(run: Run) -> Result:
    embedders.wait_for_model(run)  # it may have been another worker that had its copy
    return {"items": filling.fill(run)}


@periodic("search.upkeep", every=timedelta(seconds=10))
def keep_up() -> None:
    embedders.ask_for_default()
    embedders.follow_default()
    due = {each.organisation_id for each in filling.unfilled() if embedding.is_ready(each.embedder)}
    for organisation in Organisation.objects.filter(id__in=due):
        with scope(organisation=organisation):
            enqueue_once(fill_vectors(), organisation)


def enqueue_once(work: Work, organisation: Organisation) -> None:
    """Unless a job of its kind is under way, or was stopped a short while ago."""
    stopped = Q(state__in=[State.FAILED, State.CANCELLED], finished_at__gt=Now() - FILL_AGAIN_AFTER)
    if not Job.objects.filter(Q(finished_at=None) | stopped, kind=work.kind).exists():
        enqueue(work, organisation)
