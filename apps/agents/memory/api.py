from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import ASKERS, Key, member_of
from apps.agents.memory import actions
from apps.agents.memory.models import Memory
from apps.agents.memory.views import SEARCHED
from apps.core.api import paged
from apps.core.lists import search

router = Router(auth=Key(*ASKERS), tags=["memory"])


class NewMemory(Schema):
    text: str


class MemoryItem(NewMemory):
    id: UUID
    metric: str = Field(..., description="The metric that it states a target for, or blank.")
    target: float | None
    created_at: datetime


@router.get("/memories", response=list[MemoryItem])
@paged
def list_memories(request: HttpRequest, q: str = "") -> QuerySet[Memory]:
    """The caller's own, the newest first."""
    return search(Memory.visible_to(member_of(request)), SEARCHED, q)


@router.post("/memories", response=MemoryItem)
def add_memory(request: HttpRequest, body: NewMemory) -> Memory:
    """A target, such as "my target ROI is 3", replaces the last for its metric."""
    return actions.remember(member_of(request), body.text)


@router.delete("/memories", response={204: None})
def delete_all_memories(request: HttpRequest) -> Status[None]:
    actions.forget(Memory.visible_to(member_of(request)))
    return Status(204, None)


@router.delete("/memories/{memory_id}", response={204: None})
def delete_memory(request: HttpRequest, memory_id: UUID) -> Status[None]:
    actions.forget([get_object_or_404(Memory.visible_to(member_of(request)), id=memory_id)])
    return Status(204, None)
