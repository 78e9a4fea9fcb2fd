from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_scopes import scope

from apps.accounts.models import Organisation
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.search import embedding
from apps.search.embedders import current_embedder
from apps.search.tasks import enqueue_once
from apps.tools.models import Mark
from apps.tools.recall import indexing, reporting

# Until then the request that made the change is probably indexing it.
LEFT_OVER_AFTER = timedelta(seconds=2)


@job("tools.index", label=_("Index tools for recall"))
def index_tools(run: Run) -> Result:
    return {"tools": indexing.index_all(run)}


@job("tools.recall_report", label=_("Make a recall report"))
def recall_report(run: Run, tags: list[str]) -> Result:
    return reporting.make_report(run, tags)


@periodic("tools.index_left_over", every=timedelta(seconds=4))
def index_left_over() -> None:
    """What was too large for a request, came before the model did, or was cut short by a crash."""
    marks = Mark.objects.filter(indexed=False, changed_at__lt=timezone.now() - LEFT_OVER_AFTER)
    for organisation in Organisation.objects.filter(id__in=marks.values("organisation")):
        with scope(organisation=organisation):
            if embedding.is_ready(current_embedder(organisation.id)):
                enqueue_once(index_tools(), organisation)
