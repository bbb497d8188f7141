"""Draws the stages of requests as stacked bars."""

from collections.abc import Sequence
from itertools import cycle

from dashboard.chart import Spec, escaped, hover_text, laid_out, spanning_axis, titled
from runner.units import format_time
from runner.views.charts.network import TRAVELLING, WAITING, Point

_WORK_COLORS = ("#0072b2", "#56b4e9", "#009e73", "#332288", "#e69f00", "#d55e00", "#cc79a7")
# Time in which the node does no work for the request is grey.
_IDLE_COLORS = dict(
    zip((*TRAVELLING, *WAITING), ("#868e96", "#adb5bd", "#5c636a", "#ced4da"), strict=True)
)
_THICKNESS = 0.45
_LABEL: Spec = {"x": 0, "xanchor": "left", "yanchor": "bottom", "showarrow": False}


def stacked_figure(bars: Sequence[tuple[str, Point]], order: list[str], shown: list[str]) -> Spec:
    """`order` holds every stage, so that each keeps its colour whichever are shown."""
    work = [name for name in order if name not in _IDLE_COLORS]
    colors = dict(zip(work, cycle(_WORK_COLORS), strict=False)) | _IDLE_COLORS
    totals = [
        sum(row.value or 0 for name, row in stack.metrics.items() if name in shown)
        for _, stack in bars
    ]
    # Above its bar, a long name takes no room from it on a narrow screen.
    labels = [
        _LABEL
        | {"y": place - _THICKNESS / 2, "text": f"<b>{format_time(total)}</b> {escaped(name)}"}
        for place, ((name, _), total) in enumerate(zip(bars, totals, strict=True))
    ]
    layers = [_layer(bars, name, colors[name]) for name in shown]
    time = spanning_axis([0, max(totals)], "s", log=False) | titled("time")
    places = {"range": [len(bars) - 0.6, -0.8], "visible": False}
    return laid_out(layers, time, places, 150 + 46 * len(bars), barmode="stack", annotations=labels)


def _layer(bars: Sequence[tuple[str, Point]], name: str, color: str) -> Spec:
    rows = {
        place: (label, stack.metrics[name])
        for place, (label, stack) in enumerate(bars)
        if name in stack.metrics
    }
    return {
        "type": "bar",
        "orientation": "h",
        "name": escaped(name),
        "x": [row.value for _, row in rows.values()],
        "y": list(rows),
        "width": _THICKNESS,
        "marker": {"color": color},
        "hoverinfo": "text",
        "hovertext": [hover_text(f"{label}: {name}", row) for label, row in rows.values()],
    }
