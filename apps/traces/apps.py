from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from apps.core import menu, overview


class TracesConfig(AppConfig):
    name = "apps.traces"

    def ready(self) -> None:
        from apps.traces import statistics

        menu.add(_("Traces"), "traces:list", "trace", menu.Section.MONITOR, order=5)
        overview.add(
            overview.Tile(_("Questions, 7 days"), statistics.turns, "traces:list", order=10),
            overview.Tile(_("Answered, 7 days"), statistics.answer_rate, "traces:list", order=11),
            overview.Tile(_("Median time, 7 days"), statistics.median_time, "traces:list", order=12),
            overview.Panel("traces/unanswered.html", lambda: {"traces": statistics.unanswered()}, order=10),
        )
