from django.utils.translation import pgettext

from apps.scenes.models import Scene
from apps.tools.models import Registration
from apps.tools.usage import Use


def scenes_of(tool: Registration) -> list[Use]:
    scenes = Scene.objects.filter(tool=tool.name).order_by("name")
    return [Use(pgettext("card", "Scene"), each.name, each.get_absolute_url()) for each in scenes]
