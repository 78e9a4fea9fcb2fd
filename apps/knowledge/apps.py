from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu, overview


class KnowledgeConfig(AppConfig):
    name = "apps.knowledge"

    def ready(self) -> None:
        from apps.knowledge.glossary.lookup import names_in
        from apps.knowledge.models import Document, Source
        from apps.search.signals import model_changed
        from apps.tools.samples.variation.lexicon import PROVIDERS

        model_changed.connect(rebuild_everything)
        PROVIDERS.append(names_in)
        menu.add(_("Knowledge"), "knowledge:sources", icon="book", order=30)
        menu.adopt("knowledge:read", "chat:home", "labels:home")
        overview.add(
            overview.Tile(_("Documents"), lambda: Document.objects.count(), "knowledge:sources", order=30),
            overview.Step(
                _("Give the assistant your own documents to answer from"),
                lambda: Source.objects.exclude(role="help").filter(documents__isnull=False).exists(),
                "knowledge:sources",
                order=20,
            ),
        )


def rebuild_everything(member: Any, **_others: Any) -> None:
    from apps.knowledge.actions.sources import rebuild_source
    from apps.knowledge.models import Source

    for source in Source.objects.all():
        rebuild_source(member, source)
