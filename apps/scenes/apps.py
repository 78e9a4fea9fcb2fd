from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class ScenesConfig(AppConfig):
    name = "apps.scenes"

    def ready(self) -> None:
        from apps.scenes import receivers  # noqa: F401
        from apps.scenes.usage import scenes_of
        from apps.tools.usage import FINDERS

        FINDERS.append(scenes_of)
        menu.add(_("Cards"), "scenes:list", icon="chart", order=43)
