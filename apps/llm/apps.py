from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class LlmConfig(AppConfig):
    name = "apps.llm"

    def ready(self) -> None:
        menu.add(_("Models"), "llm:list", icon="model", section=menu.Section.SETTINGS, order=2)
