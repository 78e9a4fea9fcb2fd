from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class TracesConfig(AppConfig):
    name = "apps.traces"

    def ready(self) -> None:
        menu.add(_("Traces"), "traces:list", "trace", menu.Section.MONITOR, order=5)
        menu.adopt("traces:detail", "chat:home")
