from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import JsonValue

from apps.accounts import audit
from apps.accounts.models import Member
from apps.core.errors import Conflict
from apps.jobs.actions import enqueue
from apps.jobs.models import UNFINISHED, Job
from apps.scenes.actions import add_example, locked
from apps.scenes.models import Scene
from apps.scenes.writing.tasks import examples_of, write


@transaction.atomic
def generate(member: Member, scene: Scene, *, derive: bool = False) -> Job:
    """The job saves a draft. With `derive`, or with no model, it maps fields instead of asking the coder."""
    locked(scene)
    examples_of(scene)
    if jobs_of(scene).filter(state__in=UNFINISHED).exists():
        raise Conflict(_("A transform is already being written for this scene."))
    audit.record(member, "scene.generate", scene, derive=derive)
    return enqueue(write(scene.id, derive), member, subject=scene.name, link=scene.get_absolute_url())


@transaction.atomic
def repair(member: Member, scene: Scene, data: JsonValue, expected: JsonValue = None) -> Job:
    """The failing input becomes an example, so every later version must handle it too."""
    locked(scene)
    if not any(each.input == data and expected in (None, each.expected) for each in scene.examples.all()):
        add_example(member, scene, data, expected)
    return generate(member, scene)


def jobs_of(scene: Scene) -> QuerySet[Job]:
    """The newest first."""
    return Job.objects.filter(kind=write.kind, arguments__scene_id=str(scene.id))
