from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class SearchConfig(AppConfig):
    name = "apps.search"

    def ready(self) -> None:
        menu.add(_("Embedding model"), "search:model", icon="search", section=menu.Section.SETTINGS, order=7)
