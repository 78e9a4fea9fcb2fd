from django.apps import AppConfig


class TicketsConfig(AppConfig):
    name = "apps.tickets"

    def ready(self) -> None:
        from apps.tickets import gathering, regression, resolving, sources, tasks  # noqa: F401
