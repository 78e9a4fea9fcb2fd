from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.core.lists import search
from apps.knowledge.glossary import actions, browsing
from apps.knowledge.glossary.graph import MAX_TERMS, Graph, graph_of
from apps.knowledge.glossary.lookup import Meaning, terms_in
from apps.knowledge.glossary.models import Link, Mention, Relation, Term
from apps.knowledge.models import Source

router = Router(auth=Key(Role.OPERATOR), tags=["glossary"])


class NewTerm(Schema):
    name: str
    aliases: list[str] = []
    definition: str = ""
    staff_only: bool = False


class TermChange(Schema):
    name: str | None = None
    aliases: list[str] | None = None
    definition: str | None = None
    staff_only: bool | None = Field(
        None, description="If left out of an extracted term, true unless advertisers can already read all of it."
    )


class TermWords(Schema):
    id: UUID
    name: str
    aliases: list[str]
    definition: str


class TermItem(TermWords):
    edited: bool = Field(..., description="False while it follows its documents.")
    staff_only: bool
    mention_count: int
    created_at: datetime

    @staticmethod
    def resolve_staff_only(term: Term) -> bool:
        return not term.is_public


class MeaningItem(TermWords):
    said: str


class MentionItem(Schema):
    document_id: UUID
    title: str = Field(..., alias="document.title")
    source_id: UUID = Field(..., alias="document.source_id")
    excerpt: str


class NewRelation(Schema):
    kind: Link
    target_id: UUID


class EdgeItem(NewRelation):
    subject_id: UUID


class RelationItem(EdgeItem):
    id: UUID
    document_id: UUID | None = Field(..., description="A document that states it, unless an operator did.")


class GraphItem(Schema):
    terms: list[TermWords]
    relations: list[EdgeItem]
    left_out: int


def term_of(term_id: UUID) -> Term:
    return get_object_or_404(browsing.terms(), id=term_id)


@router.get("/knowledge/terms", response=list[TermItem])
@paged
def list_terms(
    request: HttpRequest,
    q: str = "",
    origin: Literal["extracted", "edited"] | None = None,
    audience: Literal["everyone", "staff"] | None = None,
    source_id: UUID | None = None,
) -> QuerySet[Term]:
    source = source_id and get_object_or_404(Source, id=source_id).id
    chosen = {"origin": origin, "audience": audience, "source": source}
    return search(browsing.TermFilter(chosen, browsing.terms()).qs, browsing.SEARCHED, q).order_by("key")


@router.post("/knowledge/terms", response=TermItem)
def add_term(request: HttpRequest, body: NewTerm) -> Term:
    return term_of(actions.add_term(member_of(request), **body.model_dump()).id)


@router.get("/knowledge/terms/lookup", response=list[MeaningItem], auth=Key(*Role))
def look_up_terms(request: HttpRequest, text: Annotated[str, Query(max_length=2000)]) -> list[Meaning]:
    """The terms that a text uses, as far as the caller may know them."""
    return terms_in(text, member_of(request))


@router.get("/knowledge/terms/graph", response=GraphItem)
def get_graph(
    request: HttpRequest, around: UUID | None = None, limit: Annotated[int, Query(ge=1, le=1000)] = MAX_TERMS
) -> Graph:
    """Related terms, nearest first to the term `around`, or the best connected first."""
    return graph_of(term_of(around) if around else None, limit)


@router.get("/knowledge/terms/{term_id}", response=TermItem)
def get_term(request: HttpRequest, term_id: UUID) -> Term:
    return term_of(term_id)


@router.patch("/knowledge/terms/{term_id}", response=TermItem)
def change_term(request: HttpRequest, term_id: UUID, body: TermChange) -> Term:
    return term_of(actions.change_term(member_of(request), term_of(term_id), **body.model_dump()).id)


@router.delete("/knowledge/terms/{term_id}", response={204: None})
def delete_term(request: HttpRequest, term_id: UUID) -> Status[None]:
    actions.delete_term(member_of(request), term_of(term_id))
    return Status(204, None)


@router.get("/knowledge/terms/{term_id}/mentions", response=list[MentionItem])
@paged
def list_mentions(request: HttpRequest, term_id: UUID) -> QuerySet[Mention]:
    return browsing.mentions_of(term_of(term_id))


@router.get("/knowledge/terms/{term_id}/relations", response=list[RelationItem])
@paged
def list_relations(request: HttpRequest, term_id: UUID) -> QuerySet[Relation]:
    return browsing.relations_of(term_of(term_id))


@router.post("/knowledge/terms/{term_id}/relations", response=RelationItem)
def add_relation(request: HttpRequest, term_id: UUID, body: NewRelation) -> Relation:
    return actions.relate(member_of(request), term_of(term_id), body.kind, term_of(body.target_id))


@router.delete("/knowledge/terms/{term_id}/relations/{relation_id}", response={204: None})
def delete_relation(request: HttpRequest, term_id: UUID, relation_id: UUID) -> Status[None]:
    actions.unrelate(member_of(request), get_object_or_404(browsing.relation_rows(term_of(term_id)), id=relation_id))
    return Status(204, None)
