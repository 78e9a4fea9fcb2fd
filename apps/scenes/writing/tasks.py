from uuid import UUID

from django.utils.translation import gettext_lazy as _

from apps.configuration.reading import configured
from apps.core.errors import Problem
from apps.jobs.registry import Result, job
from apps.jobs.run import Run
from apps.llm.client import endpoint_for
from apps.scenes.models import Example, Scene
from apps.scenes.writing.prompts import Brief
from apps.scenes.writing.rounds import CODER, Writer
from apps.tools.registry import registrations, tool_at


@job("scenes.generate", label=_("Generate a transform"))
def write(run: Run, scene_id: UUID, derive: bool) -> Result:
    scene, member = Scene.objects.filter(id=scene_id).first(), run.job.started_by
    if not (scene and member):
        raise Problem(_("The scene, or the member who asked for it, has been deleted."))
    settings = configured(scene.organisation_id).settings
    registration = registrations(scene.organisation_id).filter(name=scene.tool).first() if scene.tool else None
    brief = Brief(scene, examples_of(scene), tool_at(registration) if registration else None)
    writer = Writer(run, member, settings, brief)
    return writer.derive() if derive or not endpoint_for(settings.models, CODER) else writer.generate()


def examples_of(scene: Scene) -> list[Example]:
    if not (examples := list(scene.examples.all())):
        raise Problem(_("Add an example first. A transform is written and tested against the examples."))
    return examples
