from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Router, Schema
from pydantic import Field

from apps.accounts.access import EVERYONE, Key, member_of
from apps.knowledge.api.scenarios import all_of, find_scenario
from apps.knowledge.candidates import Retrieval, Retrieved
from apps.knowledge.models import Scenario, Source
from apps.knowledge.retrieval import MAX_QUERY, MOST_HITS, retrieve, sources_of

router = Router(auth=Key(*EVERYONE))


class Search(Schema):
    query: str = Field(min_length=1, max_length=MAX_QUERY)
    source_ids: list[UUID] = Field([], max_length=200, description="With none, the scenario's sources.")
    scenario_id: UUID | None = Field(None, description="With none, the default scenario.")
    limit: int = Field(10, ge=1, le=MOST_HITS)


@router.post("/search", response=Retrieved)
def search(request: HttpRequest, body: Search) -> HttpResponse:
    """Passages, best first, with each part of their scores. There is no threshold; `verdict` says what chat does."""
    member = member_of(request)
    scenario = find_scenario(body.scenario_id) if body.scenario_id else Scenario.objects.filter(is_default=True).first()
    settings = Retrieval.model_validate(scenario.retrieval if scenario else {})
    sources = all_of(Source.visible_to(member), body.source_ids) if body.source_ids else sources_of(scenario, member)
    found = retrieve(member, body.query, sources, settings, body.limit)
    return HttpResponse(found.model_dump_json(), content_type="application/json")
