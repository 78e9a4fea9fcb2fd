from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.ads.models import AdAccount
from apps.ads.questions import explain
from apps.ads.synonyms import actions
from apps.ads.synonyms.forms import TRIAL_LENGTH
from apps.ads.synonyms.models import Synonym
from apps.ads.synonyms.views import SEARCHED
from apps.core.api import paged
from apps.core.lists import search

router = Router(auth=Key(Role.OPERATOR), tags=["synonyms"])


class NewSynonym(Schema):
    phrase: str
    meaning: str = Field(..., description="Words that the planner knows. Blank has the phrase ignored.")


class SynonymChange(Schema):
    phrase: str | None = None
    meaning: str | None = None


class SynonymItem(NewSynonym):
    id: UUID
    created_at: datetime


class Trial(Schema):
    question: str = Field(..., min_length=1, max_length=TRIAL_LENGTH)


class Reading(Schema):
    reading: str


@router.post("/ads/accounts/{account_id}/readings", response=Reading)
def read_question(request: HttpRequest, account_id: UUID, body: Trial) -> Reading:
    """How a question would be read, or why it would not be. Nothing is asked or stored."""
    return Reading(reading=explain(body.question, get_object_or_404(AdAccount, id=account_id)))


@router.get("/ads/synonyms", response=list[SynonymItem])
@paged
def list_synonyms(request: HttpRequest, q: str = "") -> QuerySet[Synonym]:
    return search(Synonym.objects.order_by("folded"), SEARCHED, q)


@router.post("/ads/synonyms", response=SynonymItem)
def add_synonym(request: HttpRequest, body: NewSynonym) -> Synonym:
    return actions.add_synonym(member_of(request), body.phrase, body.meaning)


@router.get("/ads/synonyms/{synonym_id}", response=SynonymItem)
def get_synonym(request: HttpRequest, synonym_id: UUID) -> Synonym:
    return get_object_or_404(Synonym, id=synonym_id)


@router.patch("/ads/synonyms/{synonym_id}", response=SynonymItem)
def change_synonym(request: HttpRequest, synonym_id: UUID, body: SynonymChange) -> Synonym:
    synonym = get_object_or_404(Synonym, id=synonym_id)
    values = {"phrase": synonym.phrase, "meaning": synonym.meaning} | body.model_dump(exclude_none=True)
    return actions.change_synonym(member_of(request), synonym, **values)


@router.delete("/ads/synonyms/{synonym_id}", response={204: None})
def delete_synonym(request: HttpRequest, synonym_id: UUID) -> Status[None]:
    actions.delete_synonym(member_of(request), get_object_or_404(Synonym, id=synonym_id))
    return Status(204, None)
