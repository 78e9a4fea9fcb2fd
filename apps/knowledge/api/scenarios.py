from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.jobs.api import Accepted
from apps.knowledge.actions import scenarios as actions
from apps.knowledge.candidates import Retrieval
from apps.knowledge.models import Scenario, Source

router = Router(auth=Key(Role.OPERATOR))


class ScenarioBody(Schema):
    name: str
    source_ids: list[UUID] = []
    retrieval: Retrieval = Retrieval()


class ScenarioDetail(ScenarioBody):
    id: UUID
    is_default: bool

    @staticmethod
    def resolve_source_ids(scenario: Scenario) -> list[UUID]:
        return [source.id for source in scenario.sources.all()]


def find_scenario(scenario_id: UUID) -> Scenario:
    return get_object_or_404(Scenario, id=scenario_id)


def all_of(sources: QuerySet[Source], ids: list[UUID]) -> list[Source]:
    found = list(sources.filter(id__in=ids).select_related("collection"))
    if len(found) < len(set(ids)):
        raise Http404
    return found


@router.get("/scenarios", response=list[ScenarioDetail])
@paged
def list_scenarios(request: HttpRequest) -> QuerySet[Scenario]:
    return Scenario.objects.prefetch_related("sources").order_by("created_at")


@router.post("/scenarios", response={201: ScenarioDetail})
def create_scenario(request: HttpRequest, body: ScenarioBody) -> Status[Scenario]:
    sources = all_of(Source.objects.all(), body.source_ids)
    return Status(201, actions.save_scenario(member_of(request), None, body.name, sources, body.retrieval))


@router.put("/scenarios/{scenario_id}", response=ScenarioDetail)
def change_scenario(request: HttpRequest, scenario_id: UUID, body: ScenarioBody) -> Scenario:
    scenario, sources = find_scenario(scenario_id), all_of(Source.objects.all(), body.source_ids)
    return actions.save_scenario(member_of(request), scenario, body.name, sources, body.retrieval)


@router.delete("/scenarios/{scenario_id}", response={204: None})
def delete_scenario(request: HttpRequest, scenario_id: UUID) -> Status[None]:
    actions.delete_scenario(member_of(request), find_scenario(scenario_id))
    return Status(204, None)


@router.post("/scenarios/{scenario_id}/default", response=ScenarioDetail)
def make_default(request: HttpRequest, scenario_id: UUID) -> Scenario:
    """Have chat search this one."""
    scenario = find_scenario(scenario_id)
    actions.make_default(member_of(request), scenario)
    return scenario


@router.post("/scenarios/{scenario_id}/sync", response={202: Accepted})
def sync_scenario(request: HttpRequest, scenario_id: UUID) -> Status[Accepted]:
    return Status(202, Accepted(job_id=actions.run_scenario(member_of(request), find_scenario(scenario_id), True).id))


@router.post("/scenarios/{scenario_id}/rebuild", response={202: Accepted})
def rebuild_scenario(request: HttpRequest, scenario_id: UUID) -> Status[Accepted]:
    return Status(202, Accepted(job_id=actions.run_scenario(member_of(request), find_scenario(scenario_id), False).id))
