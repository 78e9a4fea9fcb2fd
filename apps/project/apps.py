import gc
from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "apps.project"

    def ready(self) -> None:
        # Any process may send a task, so each needs the Celery application.
        import_module("apps.project.celery")
        import_module("apps.project.monitoring.reporting").connect()
        # What is loaded by now stays. The collector would walk it again and again, and once more at exit.
        gc.freeze()
