"""A task's scores, run by run."""

import json

from django.utils.translation import gettext as _

from apps.cards.blocks import Chart, Series
from apps.cards.charts import chart_view
from apps.evaluation.runs.models import Run, State, Task

SHOWN = 30


def runs_until(task: Task, number: int | None) -> list[Run]:
    finished = Run.objects.filter(task=task, stage=State.FINISHED).order_by("-number")
    return list((finished.filter(number__lte=number) if number else finished)[:SHOWN])[::-1]


def trend_of(task: Task, until: int | None = None) -> dict[str, object] | None:
    """What `cards/chart.html` draws. A run with no score is a gap."""
    runs = runs_until(task, until)
    if sum(run.score is not None for run in runs) < 2:
        return None
    series = [Series(label=_("Score"), values=[run.score for run in runs], format="percent")]
    if any(run.threshold is not None for run in runs):
        series.append(Series(label=_("Threshold"), values=[run.threshold for run in runs], format="percent"))
    labels = [f"#{run.number}" for run in runs]
    view = chart_view(
        Chart(title=_("Score by run, with its confidence interval"), kind="line", labels=labels, series=series)
    )
    figure = json.loads(str(view["figure"]))
    reaches = [[abs(end - (run.score or 0)) for end in run.share.interval or (0, 0)] for run in runs]
    below, above = zip(*reaches, strict=True)
    figure["data"][0]["error_y"] = {"array": above, "arrayminus": below, "thickness": 1, "width": 3, "color": "#9698a6"}
    for threshold in figure["data"][1:]:
        threshold |= {"mode": "lines", "line": {"dash": "dot", "shape": "hvh"}}
    figure["layout"]["yaxis"]["range"] = [0, 1.05]
    return view | {"figure": json.dumps(figure, ensure_ascii=False)}
