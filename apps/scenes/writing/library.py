"""The organisation's error patterns and the constraints that cured them."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import pairwise

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.scenes.failures import Cause
from apps.scenes.models import Example, Scene
from apps.scenes.writing.constraints import essence, merged
from apps.scenes.writing.models import Finding, Lesson, Reviewer, Round
from apps.scenes.writing.replies import CONSTRAINT_LENGTH

SEEDS, CONSIDERED = 8, 2000
SEARCHED = ["pattern", "constraint"]
WORD = re.compile(r"[A-Za-z_]\w*|[\u4e00-\u9fff]", re.ASCII)


def lessons() -> QuerySet[Lesson]:
    return Lesson.objects.select_related("scene").order_by("-cures", "-updated_at")


def learn(scene: Scene, examples: Sequence[Example], rounds: Sequence[Round]) -> None:
    """From rounds that ended in a pass. A constraint is a cure if the next round no longer had its error."""
    known = fields_of(examples)
    for failed, following in pairwise(rounds):
        persisting = {each.pattern for each in following.findings}
        if not (cured := [each for each in failed.findings if each.pattern not in persisting]):
            continue
        for constraint in failed.constraints:
            found = addressed_by(constraint, cured)
            # That rule only points at one example of this scene.
            if failed.reviewer == Reviewer.RULES and found.cause == Cause.WRONG_VALUE:
                continue
            lesson, is_new = Lesson.objects.get_or_create(
                organisation_id=scene.organisation_id,
                cause=found.cause,
                digest=sha256(essence(constraint).encode()).hexdigest(),
                defaults={
                    "pattern": found.pattern,
                    "constraint": constraint,
                    "scene": scene,
                    "kind": scene.kind,
                    "fields": sorted(field for field in known if names(constraint, field)),
                },
            )
            if not is_new:
                Lesson.objects.filter(id=lesson.id).update(cures=F("cures") + 1, updated_at=timezone.now())


def addressed_by(constraint: str, findings: Sequence[Finding]) -> Finding:
    words = set(WORD.findall(constraint.lower()))
    return max(findings, key=lambda each: len(words & set(WORD.findall(f"{each.cause.label} {each.message}".lower()))))


def seeds(scene: Scene, examples: Sequence[Example]) -> list[str]:
    """The scene's own lessons come first, then those that name more of its fields, then those that cured most."""
    known = fields_of(examples)
    has_lists = any(isinstance(value, list) for example in examples for value in values_in(example.input))

    def applies(lesson: Lesson) -> bool:
        if lesson.scene_id == scene.id:
            return True
        conditions = {
            Cause.EMPTY_LIST: has_lists,
            Cause.SCHEMA: lesson.kind == scene.kind and (scene.sort.is_drawn or bool(lesson.fields)),
            Cause.MISSING_KEY: bool(lesson.fields),
            # What a value should be is up to each requirement.
            Cause.WRONG_VALUE: len(lesson.fields) > 1,
        }
        return known.issuperset(lesson.fields) and conditions.get(Cause(lesson.cause), True)

    relevant = sorted(
        filter(applies, lessons().select_related(None)[:CONSIDERED]),
        key=lambda lesson: (lesson.scene_id != scene.id, -len(lesson.fields)),
    )
    return merged(lesson.constraint for lesson in relevant)[:SEEDS]


def fields_of(examples: Sequence[Example]) -> set[str]:
    values = (value for example in examples for value in values_in([example.input, example.expected]))
    return {key for value in values if isinstance(value, dict) for key in value if len(key) > 1}


def values_in(value: JsonValue) -> Iterator[JsonValue]:
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from values_in(item)


def names(constraint: str, field: str) -> bool:
    return field in constraint and bool(re.search(rf"(?<!\w){re.escape(field)}(?!\w)", constraint, re.ASCII))


@transaction.atomic
def reword(member: Member, lesson: Lesson, constraint: str) -> None:
    if not 0 < len(constraint := " ".join(constraint.split())) <= CONSTRAINT_LENGTH:
        raise Problem(_("A constraint has 1 to %(limit)d characters.") % {"limit": CONSTRAINT_LENGTH})
    before, lesson.constraint, lesson.updated_at = lesson.constraint, constraint, timezone.now()
    lesson.fields = [field for field in lesson.fields if names(constraint, field)]
    lesson.save(update_fields=["constraint", "fields", "updated_at"])
    audit.record(member, "lesson.change", lesson, before=before)


@transaction.atomic
def delete(member: Member, lesson: Lesson) -> None:
    audit.record(member, "lesson.delete", lesson)
    lesson.delete()
