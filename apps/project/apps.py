from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "apps.project"

    def ready(self) -> None:
        # Any process may send a task, so each needs the Celery application.
        import_module("apps.project.celery")
