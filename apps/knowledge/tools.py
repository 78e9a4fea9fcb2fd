"""What this app offers to plans."""

from typing import Annotated, Literal
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, Field

from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.knowledge.candidates import Retrieval, Retrieved
from apps.knowledge.marking import marked
from apps.knowledge.models import Document, Passage, Scenario, Source
from apps.knowledge.retrieval import MAX_QUERY, retrieve, sources_of
from apps.tools.agents import KNOWLEDGE
from apps.tools.tool import Context, built_in

SEARCH_TOOL, READ_TOOL = "search_knowledge", "read_document"
CANDIDATES_KEPT = 20
PAGE = 20  # passages

Tier = Literal["abstract", "outline", "text"]


class Searched(Retrieved):
    # For each cited passage, its sentences and whether each answers the question.
    sentences: dict[UUID, list[tuple[str, bool]]] = {}


class Reading(BaseModel):
    title: str
    abstract: str
    outline: list[tuple[int, str]] | None = None
    text: str | None = None
    # Where to go on reading, if there is more.
    next_passage: int | None = None


def scenario_for(context: Context, scenario_id: UUID | None = None) -> QuerySet[Scenario]:
    """The one asked for, or else the configuration's, or else the default one."""
    scenario_id = scenario_id or context.settings.knowledge.scenario_id
    return Scenario.objects.filter(**{"id": scenario_id} if scenario_id else {"is_default": True})


@built_in(
    SEARCH_TOOL, gettext_lazy("Searching the knowledge base"), tags=[KNOWLEDGE], title=gettext_lazy("Knowledge search")
)
def search_knowledge(
    context: Context, query: Annotated[str, Field(min_length=1, max_length=MAX_QUERY)], scenario_id: UUID | None = None
) -> Searched:
    """Passages of the organisation's documents that may answer a question, best first."""
    scenario = scenario_for(context, scenario_id).first()
    if not scenario:
        return Searched(hits=[], settings=Retrieval())
    sources = {source.id: source for source in sources_of(scenario, context.member)}
    overrides = context.settings.knowledge.model_dump(include=set(Retrieval.model_fields), exclude_none=True)
    settings = Retrieval.model_validate(scenario.retrieval | overrides)
    found = retrieve(context.member, query, list(sources.values()), settings, CANDIDATES_KEPT, context.loaded)
    sentences = {
        hit.passage_id: marked(sources[hit.source_id].collection.embedder, query, found.terms, hit.text, context.loaded)
        for hit in found.cited
    }
    return Searched(**dict(found), sentences=sentences)


def readable(member: Member, document_id: UUID) -> Document | None:
    return (
        Document.objects.filter(source__in=Source.visible_to(member), offline=False, id=document_id)
        .defer("text")
        .first()
    )


@built_in(READ_TOOL, gettext_lazy("Reading a document"), tags=[KNOWLEDGE], title=gettext_lazy("Document reader"))
def read_document(
    context: Context,
    document_id: UUID,
    tier: Tier = "abstract",
    first_passage: Annotated[int, Field(ge=0, le=10**7)] = 0,
) -> Reading:
    """A document's abstract; with its outline; or with its text, a part at a time. Load no more than you need."""
    document = readable(context.member, document_id)
    if not document:
        raise Problem(_("There is no such document."))
    reading = Reading(title=document.title, abstract=document.abstract)
    if tier != "abstract":
        reading.outline = [(level, heading) for level, heading in document.outline]
    if tier == "text":
        # Passages and not the stored text, which has no corrections.
        passages = Passage.text_of(document).filter(position__gte=first_passage)
        *page, beyond = [*passages[: PAGE + 1], None][: PAGE + 1]
        reading.text = "\n\n".join(
            "\n".join(filter(None, (each.heading, each.question, each.text))) for each in page if each
        )
        reading.next_passage = beyond.position if beyond else None
    return reading
