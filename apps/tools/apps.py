from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from apps.core import menu, overview


class ToolsConfig(AppConfig):
    name = "apps.tools"

    def ready(self) -> None:
        from apps.tools import receivers as _receivers  # noqa: F401
        from apps.tools.models import Kind, Registration, State

        autodiscover_modules("tools")
        menu.add(_("Tools"), "tools:list", icon="tool", order=40)
        overview.add(
            overview.Tile(
                _("Tools published"),
                lambda: Registration.objects.filter(state=State.PUBLISHED).exclude(kind=Kind.BUILT_IN).count(),
                "tools:list",
                order=40,
            ),
            overview.Step(
                _("Register a tool, so that the assistant can use your own systems"),
                lambda: Registration.objects.exclude(kind=Kind.BUILT_IN).exists(),
                "tools:list",
                order=30,
            ),
        )
