"""Where the console leads to labelling."""

from django.utils.translation import gettext_lazy as _

from apps.core import menu, overview
from apps.evaluation.labels import contributing, queues


def decisions() -> dict[str, int]:
    return {"conflicts": queues.conflicts().count(), "approvals": contributing.awaiting_approval().count()}


def register() -> None:
    menu.add(_("Labelling"), "labels:home", icon="label", section=menu.Section.QUALITY, order=10)
    overview.add(overview.Panel("evaluation/labels/decisions.html", decisions, order=3))
