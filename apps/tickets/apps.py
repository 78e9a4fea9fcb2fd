from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class TicketsConfig(AppConfig):
    name = "apps.tickets"

    def ready(self) -> None:
        from apps.tickets import gathering, regression, resolving, sources  # noqa: F401

        menu.add(_("Tickets"), "tickets:board", "ticket", menu.Section.QUALITY, order=90)
