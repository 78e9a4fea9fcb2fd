from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu


class AdvisorConfig(AppConfig):
    name = "apps.advisor"

    def ready(self) -> None:
        from apps.advisor import drawers
        from apps.advisor import policy as _ability  # noqa: F401
        from apps.advisor.advice import agent as advice
        from apps.advisor.briefings import agent as briefings
        from apps.advisor.briefings import tasks as _receivers  # noqa: F401
        from apps.advisor.copy import agent as copy
        from apps.advisor.diagnosis import agent as diagnosis
        from apps.advisor.diagnosis.tools import DIAGNOSE_TOOL
        from apps.advisor.inspection import agent as inspection
        from apps.advisor.inspection import tasks as _inspections  # noqa: F401
        from apps.advisor.keywords import agent as keywords
        from apps.agents.controller import register
        from apps.agents.tools.drawers import DRAWERS, ENVELOPES

        register(briefings.AGENT)
        menu.add(_("Briefings"), "briefings:list", "file", order=14)
        menu.adopt("outbox", "briefings:list", "accounts:notices")
        menu.adopt("help", "chat:home", "labels:home")
        register(inspection.AGENT)
        menu.add(_("Findings"), "inspection:findings", "warning", order=12)
        register(copy.AGENT)
        menu.add(_("Restricted words"), "copy:list", "warning", menu.Section.SETTINGS, order=6)
        register(keywords.AGENT)
        register(diagnosis.AGENT)
        register(advice.DELIVERY)
        register(advice.ADVICE)
        DRAWERS.update(drawers.OWN)
        ENVELOPES[DIAGNOSE_TOOL] = drawers.diagnosis_envelope
