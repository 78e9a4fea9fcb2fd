from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.llm.chores import require_model
from apps.tools.models import Registration
from apps.tools.samples.augmenting import seeds_of
from apps.tools.samples.composing import compose


@job("tools.compose_samples", label=_("Generate samples with a model"))
def compose_samples(run: Run, tool_id: UUID, count: int, seed_ids: list[UUID]) -> Result:
    if not (tool := Registration.objects.filter(id=tool_id).first()):
        raise Problem(gettext("The tool has been deleted."))
    return compose(run, run.job.started_by or tool.organisation, tool, seeds_of(tool, seed_ids), count)


@transaction.atomic
def start_composing(by: Member, tool: Registration, count: int, seed_ids: Sequence[UUID] = ()) -> Job:
    require_model(by.organisation_id)
    if not (seeds_of(tool, seed_ids) or tool.description):
        raise Problem(gettext("Give the tool a description or a positive sample first, to generate others from."))
    audit.record(by, "sample.generate", tool, count=count)
    return enqueue(compose_samples(tool.id, count, list(seed_ids)), by, subject=tool.name, link=page_of(tool))


def page_of(tool: Registration) -> str:
    return reverse("samples:of_tool", args=[tool.id])
