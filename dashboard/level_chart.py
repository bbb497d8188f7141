"""Draws costs against security levels as a Plotly figure."""

import math
from collections import defaultdict

from dashboard.chart import (
    Spec,
    escaped,
    hover_text,
    laid_out,
    points,
    titled,
    value_axis,
)
from runner.views.charts.security import CostByLevel, Point
from runner.views.palette import Look

_LABEL_HEIGHT = 0.035  # of the value axis


def level_figure(view: CostByLevel, looks: dict[str, Look], title: str) -> Spec:
    variants = defaultdict(list)
    for point in view.points:
        variants[point.variant].append(point)
    levels = sorted({point.level for point in view.points})
    # Evenly spaced, since 96 and 100 would leave no room for a label between them.
    ticks = {"tickvals": list(range(len(levels))), "ticktext": list(map(str, levels))}
    values = value_axis(view.rows, log=True)
    across = titled("nominal security level (bits)") | ticks | {"range": [-0.4, len(levels) - 0.2]}
    data = [_trace(name, members, levels, looks) for name, members in variants.items()]
    labels = _labels(view.points, levels, values)
    return laid_out(data, across, values | titled(title), 560, annotations=labels)


def _trace(variant: str, members: list[Point], levels: list[int], looks: dict[str, Look]) -> Spec:
    rows = [point.row for point in members]
    return points(variant, rows, looks[rows[0].card.name], "y") | {
        "mode": "markers",
        "x": [levels.index(point.level) for point in members],
        "hovertext": [hover_text(variant, row, row.curve or "") for row in rows],
    }


def _labels(ordered: list[Point], levels: list[int], axis: Spec) -> list[Spec]:
    """Each point's curve, beside it. Points too close for a label each share one."""
    low, high = axis["range"]
    clusters: list[tuple[int, float, dict[str, None]]] = []
    for point in ordered:
        value = point.row.value or 0
        place = math.log10(value) if axis["type"] == "log" else value
        near = clusters and place - clusters[-1][1] < _LABEL_HEIGHT * (high - low)
        if not (near and clusters[-1][0] == point.level):
            clusters.append((point.level, place, {}))
        clusters[-1][2][point.row.curve or ""] = None
    return [
        {
            "x": levels.index(level),
            "y": place,
            "text": "<br>".join(map(escaped, reversed(names))),
            "align": "left",
            "xanchor": "left",
            "xshift": 8,
            "showarrow": False,
            "font": {"size": 11},
        }
        for level, place, names in clusters
    ]
