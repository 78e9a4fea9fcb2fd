from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class ChatConfig(AppConfig):
    name = "apps.chat"

    def ready(self) -> None:
        from apps.chat import popups  # noqa: F401

        menu.add(_("Chat"), "chat:home", icon="chat", order=10)
