from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class JobsConfig(AppConfig):
    name = "apps.jobs"

    def ready(self) -> None:
        # The web process needs the handlers too, for their labels.
        autodiscover_modules("tasks")
        menu.add(_("Jobs"), "jobs:list", icon="jobs", section=menu.Section.MONITOR, order=10)
