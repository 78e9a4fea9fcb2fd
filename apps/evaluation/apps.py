from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.core import menu


class EvaluationConfig(AppConfig):
    name = "apps.evaluation"

    def ready(self) -> None:
        from apps.evaluation.cases import receivers as _cases  # noqa: F401
        from apps.evaluation.labels import console as labelling
        from apps.evaluation.runs import finishing as _runs  # noqa: F401

        menu.add(_("Cases"), "cases:list", "inbox", menu.Section.QUALITY, order=20)
        menu.add(pgettext_lazy("menu", "Evaluation"), "runs:tasks", "check", menu.Section.QUALITY, order=30)
        labelling.register()
