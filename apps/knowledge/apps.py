from typing import Any

from django.apps import AppConfig


class KnowledgeConfig(AppConfig):
    name = "apps.knowledge"

    def ready(self) -> None:
        from apps.search.signals import model_changed

        model_changed.connect(rebuild_everything)


def rebuild_everything(member: Any, **_others: Any) -> None:
    from apps.knowledge.actions.sources import rebuild_source
    from apps.knowledge.models import Source

    for source in Source.objects.all():
        rebuild_source(member, source)
