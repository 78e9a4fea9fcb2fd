from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from apps.accounts.access import Key, member_of
from apps.accounts.models import Role
from apps.core.api import paged
from apps.core.lists import search
from apps.jobs.api import Accepted
from apps.scenes.failures import Cause
from apps.scenes.models import Scene
from apps.scenes.writing import actions, library
from apps.scenes.writing.models import Finding, Lesson, Round

router = Router(auth=Key(Role.OPERATOR), tags=["scenes"])


class RoundItem(Schema):
    job_id: UUID | None
    number: int
    derived: bool
    given: list[str] = Field(..., description="The constraints that the coder had.")
    lessons: list[str] = Field(..., description="What the library added to them.")
    code: str
    passed: bool
    failures: list[Finding]
    constraints: list[str] = Field(..., description="What its failures led to.")
    reviewer: str = Field(..., description="`model`, `rules`, or blank if there was no review.")
    unmapped: list[str]
    version: int | None
    created_at: datetime


class LessonChange(Schema):
    constraint: str


class LessonItem(LessonChange):
    id: UUID
    cause: Cause
    pattern: str
    fields: list[str]
    scene: str | None = Field(None, alias="scene.name")
    cures: int
    updated_at: datetime


@router.get("/cards/scenes/library", response=list[LessonItem])
@paged
def list_lessons(request: HttpRequest, q: str = "", cause: Cause | None = None) -> QuerySet[Lesson]:
    found = search(library.lessons(), library.SEARCHED, q)
    return found.filter(cause=cause) if cause else found


@router.get("/cards/scenes/library/{lesson_id}", response=LessonItem)
def get_lesson(request: HttpRequest, lesson_id: UUID) -> Lesson:
    return get_object_or_404(library.lessons(), id=lesson_id)


@router.patch("/cards/scenes/library/{lesson_id}", response=LessonItem)
def change_lesson(request: HttpRequest, lesson_id: UUID, body: LessonChange) -> Lesson:
    lesson = get_object_or_404(library.lessons(), id=lesson_id)
    library.reword(member_of(request), lesson, body.constraint)
    return lesson


@router.delete("/cards/scenes/library/{lesson_id}", response={204: None})
def delete_lesson(request: HttpRequest, lesson_id: UUID) -> Status[None]:
    library.delete(member_of(request), get_object_or_404(Lesson, id=lesson_id))
    return Status(204, None)


@router.post("/cards/scenes/{name}/generate", response={202: Accepted})
def generate_transform(request: HttpRequest, name: str, derive: bool = False) -> Status[Accepted]:
    """The job's result is `{version, rounds, derived, passed, unmapped}`. With `derive`, no model is asked."""
    started = actions.generate(member_of(request), get_object_or_404(Scene, name=name), derive=derive)
    return Status(202, Accepted(job_id=started.id))


@router.get("/cards/scenes/{name}/rounds", response=list[RoundItem])
@paged
def list_rounds(request: HttpRequest, name: str, job_id: UUID | None = None) -> QuerySet[Round]:
    """The oldest first."""
    rounds = Round.objects.filter(scene=get_object_or_404(Scene, name=name))
    return rounds.filter(job=job_id) if job_id else rounds
