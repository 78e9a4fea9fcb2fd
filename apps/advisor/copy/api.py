from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import ASKERS, Key, member_of
from apps.accounts.models import Role
from apps.advisor.copy.placements import Placement, placements
from apps.advisor.copy.screen.reasons import Category
from apps.advisor.copy.terms import actions
from apps.advisor.copy.terms.models import CopyTerm
from apps.advisor.copy.terms.reading import SEARCHED, all_terms
from apps.advisor.copy.tools import Checked, Facts, PlacementKey, Texts, checked
from apps.core.api import paged
from apps.core.lists import search

router = Router(auth=Key(Role.OPERATOR), tags=["ad copy"])


class NewCopyTerm(Schema):
    text: str
    category: Category = Category.HOUSE
    safer: str = ""
    exceptions: list[str] = Field([], description="Longer phrases in which the words are harmless.")
    is_on: bool = True


class CopyTermChange(Schema):
    text: str | None = None
    category: Category | None = None
    safer: str | None = None
    exceptions: list[str] | None = None
    is_on: bool | None = None


class CopyTermItem(NewCopyTerm):
    id: UUID
    is_shipped: bool
    is_edited: bool


class CopyToCheck(Schema):
    lines: Texts
    facts: Facts = ""
    placement: PlacementKey = ""


@router.post("/copy/check", response=Checked, auth=Key(*ASKERS))
def check_copy(request: HttpRequest, body: CopyToCheck) -> Checked:
    """Screens lines for restricted words, and for claims that `facts` do not make. It is not legal advice."""
    return checked(body.lines, body.facts, body.placement)


@router.get("/copy/placements", response=list[Placement], auth=Key(*ASKERS))
@paged
def list_placements(request: HttpRequest) -> list[Placement]:
    return list(placements().values())


@router.get("/copy/terms", response=list[CopyTermItem])
@paged
def list_copy_terms(request: HttpRequest, q: str = "") -> QuerySet[CopyTerm]:
    return search(all_terms(member_of(request).organisation_id).order_by("key"), SEARCHED, q)


@router.post("/copy/terms", response=CopyTermItem)
def add_copy_term(request: HttpRequest, body: NewCopyTerm) -> CopyTerm:
    return actions.save_term(member_of(request), None, **body.model_dump())


@router.get("/copy/terms/{term_id}", response=CopyTermItem)
def get_copy_term(request: HttpRequest, term_id: UUID) -> CopyTerm:
    return get_object_or_404(CopyTerm, id=term_id)


@router.patch("/copy/terms/{term_id}", response=CopyTermItem)
def change_copy_term(request: HttpRequest, term_id: UUID, body: CopyTermChange) -> CopyTerm:
    term = get_object_or_404(CopyTerm, id=term_id)
    values = {name: getattr(term, name) for name in CopyTermChange.model_fields} | body.model_dump(exclude_none=True)
    return actions.save_term(member_of(request), term, **values)


@router.delete("/copy/terms/{term_id}", response={204: None})
def delete_copy_term(request: HttpRequest, term_id: UUID) -> Status[None]:
    """A built-in term goes back to how it ships."""
    actions.delete_term(member_of(request), get_object_or_404(CopyTerm, id=term_id))
    return Status(204, None)
