from django.apps import AppConfig

from apps.core import overview


class OverviewConfig(AppConfig):
    name = "apps.overview"

    def ready(self) -> None:
        from apps.overview import page, receivers  # noqa: F401

        overview.add(overview.Head("overview/figures.html", page.head))
