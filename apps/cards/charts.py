"""A chart block as a plotly figure. static/js/cards.js adds what only the browser knows: colours and width."""

import html
import json
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from django.utils.translation import gettext as _

from apps.cards.blocks import Chart, Series
from apps.cards.formats import show, symbol
from apps.core.punctuation import colon, commas
from apps.core.sheets import file_name
from apps.core.text import width

Json = dict[str, Any]

HEIGHT = 280
MAX_BARS = 30
MAX_SLICES = 8
# In Latin letters: the longest name beside a bar, and all the names under upright bars on a phone.
NAME_WIDTH = 24
AXIS_WIDTH = 36
ZERO_WIDTH_SPACE = "\u200b"


def chart_view(chart: Chart) -> dict[str, object]:
    """What `cards/chart.html` shows."""
    drawn = figure(chart)
    name = chart.title or commas(series.label for series in chart.series)
    return {
        "figure": json.dumps(drawn | {"title": plain(chart.title), "file": file_name(name)}, ensure_ascii=False),
        "name": name,
        "height": drawn["layout"]["height"],
        "first": MAX_BARS if is_ranking(chart) and len(chart.labels) > MAX_BARS else None,
    }


def figure(chart: Chart) -> Json:
    if chart.kind == "waterfall":
        return waterfall(chart)
    return pie(chart) if is_pie(chart) else on_axes(chart)


def is_pie(chart: Chart) -> bool:
    """Only parts of a whole make a pie. Anything else that asks for one is drawn as bars."""
    values = [value or 0 for value in chart.series[0].values]
    return chart.kind == "pie" and any(values) and min(values) >= 0


def is_ranking(chart: Chart) -> bool:
    bars = all(is_bar(chart, series) for series in chart.series)
    return bars and chart.label_format == "text" and chart.kind != "waterfall" and not is_pie(chart)


def is_bar(chart: Chart, series: Series) -> bool:
    return (series.kind or chart.kind) != "line"


def plain(text: str) -> str:
    """Plotly reads some tags, entities and %{...} in every label."""
    return html.escape(text, quote=False).replace("%{", "&#37;{")


def shortened(name: str) -> str:
    """Cut from the middle, since the names of one account tend to differ at their ends."""
    short, kept = name, NAME_WIDTH // 2
    while width(short) > NAME_WIDTH:
        short = f"{name[:kept]}…{name[-kept:]}"
        kept -= 1
    return short


def tick(name: str) -> str:
    """A long name in two parts, such as a campaign and its factor, takes two lines."""
    lines = name.rsplit(" · ", 1) if width(name) > NAME_WIDTH else [name]
    return "<br>".join(plain(shortened(line)) for line in lines)


def categories(names: Sequence[str]) -> list[str]:
    """Plotly merges equal names, so each repeat differs by something unseen."""
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        short = tick(name.replace(ZERO_WIDTH_SPACE, ""))
        seen[short] += 1
        result.append(short + ZERO_WIDTH_SPACE * (seen[short] - (1 if short else 0)))
    return result


def reading(series: Series, value: float | None) -> str:
    return plain(colon(series.label, show(value, series.format, series.currency)))


def pie(chart: Chart) -> Json:
    series = chart.series[0]
    parts = [(name, value) for name, value in zip(chart.labels, series.values, strict=True) if value]
    parts.sort(key=lambda part: -part[1])
    if len(parts) > MAX_SLICES:
        rest = parts[MAX_SLICES - 1 :]
        parts[MAX_SLICES - 1 :] = [(_("%(count)d others") % {"count": len(rest)}, sum(part[1] for part in rest))]
    trace = {
        "type": "pie",
        "labels": categories([part[0] for part in parts]),
        "values": [part[1] for part in parts],
        "hovertext": [f"<b>{plain(name)}</b><br>{reading(series, value)}" for name, value in parts],
        "hoverinfo": "text+percent",
        "hole": 0.5,
        "sort": False,
        "direction": "clockwise",
        "textposition": "inside",
        "insidetextorientation": "horizontal",
    }
    return {"data": [trace], "layout": {"height": HEIGHT + 40, "showlegend": True}}


def waterfall(chart: Chart) -> Json:
    """It lies down, for its names' sake. The axis spans the steps and not zero, so every bar carries its figure."""
    series = chart.series[0]
    values = [value or 0 for value in series.values]
    measures = ["absolute", *["relative"] * (len(values) - 2), "absolute"]
    texts = [
        plain(show(value, series.format, series.currency, signed=measure == "relative"))
        for value, measure in zip(values, measures, strict=True)
    ]
    levels = [*accumulate(values[:-1]), values[-1]]
    low, high = min(levels), max(levels)
    room = (high - low or abs(high) or 1) * 0.45
    trace = {
        "type": "waterfall",
        "orientation": "h",
        "y": categories(chart.labels),
        "x": values,
        "measure": measures,
        "text": texts,
        "textposition": "auto",
        "textangle": 0,
        "cliponaxis": False,
        "hovertext": [f"<b>{plain(name)}</b><br>{text}" for name, text in zip(chart.labels, texts, strict=True)],
        "hoverinfo": "text",
    }
    layout = {
        "height": 50 + 30 * len(values),
        "showlegend": False,
        "xaxis": value_axis([series], False) | {"range": [low - room, high + room], "nticks": 4, "tickangle": 0},
        "yaxis": {"type": "category", "showgrid": False, "autorange": "reversed"},
    }
    tones = {"higher": ("success", "error"), "lower": ("error", "success"), None: ("muted", "muted")}[chart.better]
    return {"data": [trace], "layout": layout, "tones": dict(zip(("increasing", "decreasing"), tones, strict=True))}


def on_axes(chart: Chart) -> Json:
    names = chart.labels[:MAX_BARS] if is_ranking(chart) else chart.labels
    lying = is_ranking(chart) and max(map(width, names), default=0) * len(names) > AXIS_WIDTH
    along, across = "yx" if lying else "xy"
    dated = chart.label_format == "date"
    sides = [[each for each in chart.series if each.axis == side] for side in ("left", "right")]
    two_axes = all(sides)
    labels = categories(names)

    traces = []
    for number, series in enumerate(chart.series):
        values = series.values[: len(names)]
        # Over dates plotly heads one box with the day. A name may be cut short, so its box spells it out.
        heads = ["" if dated else f"<b>{plain(name)}</b><br>" for name in names]
        trace = {
            "name": plain(series.label),
            along: labels,
            across: values,
            f"{across}axis": f"{across}2" if two_axes and series.axis == "right" else across,
            "hovertext": [head + reading(series, value) for head, value in zip(heads, values, strict=True)],
            "hovertemplate": "%{hovertext}<extra></extra>",
        }
        bar = {"type": "bar", "orientation": "h" if lying else "v", "offsetgroup": str(number)}
        traces.append(trace | (bar if is_bar(chart, series) else line(values)))

    layout: Json = {
        "height": 70 + len(names) * (12 + 14 * len(traces)) if lying else HEIGHT,
        "showlegend": len(traces) > 1,
        "hovermode": "x unified" if dated else "closest",
        f"{along}axis": {"type": "category", "showgrid": False} | ({"autorange": "reversed"} if lying else {}),
        f"{across}axis": value_axis(sides[0] or sides[1], two_axes),
    }
    if two_axes:
        second = {"overlaying": across, "side": "top" if lying else "right", "showgrid": False, "tickmode": "auto"}
        layout[f"{across}axis2"] = value_axis(sides[1], two_axes) | second
    return {"data": traces, "layout": layout, "dated": dated}


def line(values: Sequence[float | None]) -> Json:
    """A point between two gaps has no line to show it, so it always gets a dot."""
    padded = [None, *values, None]
    alone = [before is None and after is None for before, after in zip(padded, padded[2:], strict=False)]
    sizes = [6 if single or len(values) <= 14 else 0 for single in alone]
    return {"type": "scatter", "mode": "lines+markers", "marker": {"size": sizes, "opacity": 1, "line": {"width": 0}}}


def value_axis(drawn: Sequence[Series], titled: bool) -> Json:
    """The ticks carry a unit only when every series on the axis has that unit."""
    axis: Json = {"type": "linear", "rangemode": "tozero", "tickformat": ",.4~f", "nticks": 6}
    if all(series.format == "percent" for series in drawn):
        axis["tickformat"] = ",.2~%"
    elif {(series.format, series.currency) for series in drawn} == {("money", drawn[0].currency)}:
        axis["tickprefix"] = plain(symbol(drawn[0].currency))
    if titled:
        axis["title"] = {"text": plain(shortened(commas(series.label for series in drawn))), "standoff": 8}
    return axis
