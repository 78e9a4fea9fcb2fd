from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts import audit
from apps.accounts.locks import lock_organisation
from apps.accounts.models import Member, Organisation
from apps.configuration.reading import configured
from apps.core.errors import Conflict, Problem
from apps.core.text import storable
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.knowledge import tasks
from apps.knowledge.candidates import Retrieval
from apps.knowledge.models import DEFAULT_SCENARIO, Scenario, Source

NAME_LENGTH = 100


def checked_name(name: str) -> str:
    name = " ".join(storable(name).split())
    if not 1 <= len(name) <= NAME_LENGTH:
        raise Problem(_("A name needs 1 to %(limit)d characters.") % {"limit": NAME_LENGTH})
    return name


def default_scenario(organisation: Organisation) -> Scenario:
    named = {"name": str(DEFAULT_SCENARIO)}
    return Scenario.objects.get_or_create(organisation=organisation, is_default=True, defaults=named)[0]


@transaction.atomic
def save_scenario(
    by: Member, scenario: Scenario | None, name: str, sources: Sequence[Source], retrieval: Retrieval
) -> Scenario:
    """With no scenario, it makes one."""
    action = "scenario.change" if scenario else "scenario.create"
    scenario = scenario or Scenario(organisation=by.organisation)
    scenario.name, scenario.retrieval = checked_name(name), retrieval.model_dump(mode="json", exclude_defaults=True)
    scenario.save(update_fields=None if scenario._state.adding else ["name", "retrieval"])
    scenario.sources.set(sources)
    audit.record(by, action, scenario, sources=[source.name for source in sources], **scenario.retrieval)
    return scenario


@transaction.atomic
def make_default(by: Member, scenario: Scenario) -> None:
    lock_organisation(by.organisation_id)
    Scenario.objects.filter(is_default=True).update(is_default=False)
    scenario.is_default = True
    scenario.save(update_fields=["is_default"])
    audit.record(by, "scenario.default", scenario)


@transaction.atomic
def delete_scenario(by: Member, scenario: Scenario) -> None:
    if scenario.is_default:
        raise Conflict(_("Chat searches this scenario. Make another the default first."))
    if configured(by.organisation_id).settings.knowledge.scenario_id == scenario.id:
        raise Conflict(_("The assistant's configuration searches this scenario. Choose another there first."))
    audit.record(by, "scenario.delete", scenario)
    scenario.delete()


@transaction.atomic
def run_scenario(by: Member, scenario: Scenario, fetch: bool) -> Job:
    """Sync its sources, or else rebuild their indexes."""
    audit.record(by, "scenario.sync" if fetch else "scenario.rebuild", scenario)
    work = tasks.run_scenario(list(scenario.sources.values_list("id", flat=True)), fetch)
    return enqueue(work, by, subject=str(scenario), link=scenario.get_absolute_url())
