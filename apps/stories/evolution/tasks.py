from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.accounts import audit
from apps.accounts.models import Member, Organisation
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.jobs.schedule import periodic
from apps.stories.evolution import evolving
from apps.stories.evolution.cases import recent_cases, recent_traces
from apps.stories.evolution.models import Candidate, EvolutionSettings
from apps.stories.upkeep import revising


@job("stories.evolve", label=gettext_lazy("Learn stories from confirmed runs"))
def evolve(run: Run) -> Result:
    organisation = run.job.organisation
    run.progress(0.05, _("Grouping and replaying the confirmed cases"))
    found = evolving.proposals(organisation, lambda share: run.progress(0.1 + 0.8 * share))
    revisions = revising.revisions(recent_cases())
    with run.transaction():
        candidates = evolving.settle(organisation, found)
        return run.succeed({**outcome_of(candidates), "revised": revising.propose(revisions)})


def outcome_of(candidates: list[Candidate]) -> dict[str, object]:
    """Those that wait have passed the replay, and so are among the admitted."""
    passed = [each for each in candidates if each.state != Candidate.State.REJECTED]
    return {
        "admitted": [each.name for each in passed if not each.extends],
        "rejected": [{"name": each.name, "reason": each.reason} for each in candidates if each not in passed],
        "waiting": [{"name": each.name, "reason": each.reason} for each in passed if each.reason],
        "extended": [each.name for each in passed if each.extends],
    }


@transaction.atomic
def start(by: Member | Organisation) -> Job:
    started = enqueue(evolve(), by, link=reverse("evolution:candidates"))
    audit.record(by, "evolution.start", started)
    return started


@periodic("stories.evolve", every=timedelta(days=1))
def evolve_nightly() -> None:
    unwilling = EvolutionSettings.objects.filter(nightly=False).values("organisation")
    for organisation in Organisation.objects.filter(id__in=recent_traces().values("organisation")).exclude(
        id__in=unwilling
    ):
        start(organisation)
