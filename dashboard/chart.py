"""Draws a sweep as a Plotly figure."""

import html
import math
from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeAlias

from runner.catalog.parameters import Parameter
from runner.results import Row, value_order
from runner.units import format_interval, format_parameter, format_params, format_value
from runner.views.palette import COLORS, Look
from runner.views.series import Series, Sweep
from runner.views.ticks import spaced_positions, spanning_scale

Spec: TypeAlias = dict[str, Any]

_DASHES = ("solid", "dash", "longdash", "longdashdot")
_DASH_OF_ORIGIN = {"predicted": "dot", "simulated": "dashdot"}
_MOST_POINTS = 2000  # more than a screen can tell apart
INK = "#495057"  # for marks that stand for no scheme
_DARK_INK = "#c1c2c5"
AXIS = {
    "gridcolor": "#e9ecef",
    "zeroline": False,
    "automargin": True,
    "fixedrange": True,
    "ticklabelstandoff": 6,
}
LAYOUT: Spec = {
    "font": {
        "family": "-apple-system, Segoe UI, Roboto, Helvetica, Arial, sans-serif",
        "size": 13,
        "color": "#343a40",
    },
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "margin": {"l": 8, "r": 16, "t": 8, "b": 8},
    "hovermode": "closest",
    "hoverlabel": {"bgcolor": "white", "align": "left"},
    "dragmode": False,
}


def dark_styles() -> str:
    """CSS that gives each colour of a chart its lighter twin, so no chart is drawn twice."""
    rules = []
    for light, dark in (*COLORS, (INK, _DARK_INK)):
        written = "rgb({}, {}, {})".format(*bytes.fromhex(light[1:]))  # as Plotly writes it
        rules += [
            f'[data-mantine-color-scheme="dark"] .main-svg [style*="{paint}: {written}"]'
            f"{{{paint}:{dark}!important}}"
            for paint in ("fill", "stroke")
        ]
    return "".join(rules)


def figure(
    sweep: Sweep,
    looks: Mapping[str, Look],
    title: str,
    log_x: bool,
    log_y: bool,
    marked: str | None = None,
    beyond: Mapping[str, list[Row]] | None = None,
) -> Spec:
    """Lines along the sweep's axis, or one dot for each scheme where that has a single value.

    A point is hollow if it has the flag `marked`, or without that any flag.
    `beyond` holds the predictions that continue a line, by its label.
    """
    axis = sweep.axis or ""
    beyond = beyond or {}
    rows = [*sweep.rows, *(row for more in beyond.values() for row in more)]
    positions = sorted({row.params[axis] for row in rows if axis in row.params}, key=value_order)
    values = AXIS | value_axis(rows, log_y) | titled(title)
    if len(positions) < 2:
        ranked = sorted(sweep.series, key=lambda series: series.rows[0].value or 0)
        return {
            "data": [_dot(series, looks, marked) for series in ranked],
            "layout": LAYOUT
            | {
                "xaxis": values,
                "yaxis": AXIS | {"type": "category", "range": [len(ranked) - 0.5, -0.8]},
                "showlegend": False,
                "height": 110 + 44 * len(ranked),
            },
        }
    variants: Counter[tuple[str, str]] = Counter()
    lines, room = [], max(2, _MOST_POINTS // len(sweep.series))
    for series in sweep.series:
        first = series.rows[0]
        look, kind = looks[first.card.name], (first.card.name, first.origin)
        dash = _DASH_OF_ORIGIN.get(first.origin) or _DASHES[variants[kind] % len(_DASHES)]
        variants[kind] += 1
        thinned = Series(series.label, _thinned(series.rows, room))
        lines.append(_line(thinned, axis, positions, look, dash, marked))
        if series.label in beyond:
            lines += _continuation(series, beyond[series.label], axis, look)
    return {
        "data": lines,
        "layout": LAYOUT
        | {
            "xaxis": AXIS | _parameter_axis(axis, sweep.parameters[axis], positions, log_x),
            "yaxis": values,
            "showlegend": True,
            "legend": {
                "orientation": "h",
                "x": 0,
                "y": 1.02,
                "yanchor": "bottom",
                "itemwidth": 36,
                "tracegroupgap": 0,
                "traceorder": "normal",
            },
            "height": 500,
        },
    }


def escaped(text: str) -> str:
    """Plotly reads tags in its labels, and does not know the entities for quotes."""
    return html.escape(text, quote=False)


def titled(title: str) -> Spec:
    return {"title": {"text": escaped(title), "font": {"size": 13}, "standoff": 14}}


def points(
    label: str, rows: list[Row], look: Look, error_axis: str, marked: str | None = None
) -> Spec:
    hollow = [marked in row.flags if marked else bool(row.flags) for row in rows]
    return {
        "type": "scatter",
        "name": escaped(label),
        "marker": {
            "color": look.color,
            "size": 8,
            "symbol": [look.symbol + "-open" * is_hollow for is_hollow in hollow],
            "line": {"color": look.color, "width": 1.5},
        },
        error_axis: {
            "array": [_gap(row.value, row.ci_high) for row in rows],
            "arrayminus": [_gap(row.ci_low, row.value) for row in rows],
            "color": look.color,
            "thickness": 1.2,
            "width": 4,
        },
        "hoverinfo": "text",
        "hovertext": [hover_text(label, row) for row in rows],
    }


def _gap(low: float | None, high: float | None) -> float | None:
    return None if low is None or high is None else high - low


def _dot(series: Series, looks: Mapping[str, Look], marked: str | None) -> Spec:
    rows = series.rows
    return points(series.label, rows, looks[rows[0].card.name], "error_x", marked) | {
        "mode": "markers+text",
        "x": [row.value for row in rows],
        "y": [escaped(series.label)] * len(rows),
        "text": [escaped(format_value(row.value or 0, row.unit)) for row in rows],
        "textposition": "top center",
        "cliponaxis": False,
    }


def _line(
    series: Series, axis: str, positions: list[Any], look: Look, dash: str, marked: str | None
) -> Spec:
    rows = [row for row in series.rows if axis in row.params]
    line = {"color": look.color, "width": 2, "dash": dash}
    if rows:
        xs, mode = [row.params[axis] for row in rows], "lines+markers"
    else:
        # It was not measured along this axis, so it is a level to compare with and has no points.
        rows, xs, mode = series.rows * 2, [positions[0], positions[-1]], "lines"
        line["width"] = 1
    return points(series.label, rows, look, "error_y", marked) | {
        "mode": mode,
        "x": xs if _numeric(positions) else [escaped(format_parameter(x)) for x in xs],
        "y": [row.value for row in rows],
        "line": line,
        "legendgroup": series.label,
    }


def _thinned(rows: list[Row], room: int) -> list[Row]:
    """Evenly, and with both ends."""
    if len(rows) <= room:
        return rows
    return [rows[round(index * (len(rows) - 1) / (room - 1))] for index in range(room)]


def _continuation(series: Series, predicted: list[Row], axis: str, look: Look) -> list[Spec]:
    """A dotted line from the last measured point, in a band that is its interval."""
    rows = [series.rows[-1], *predicted]
    xs = [row.params[axis] for row in rows]
    shared = {"type": "scatter", "showlegend": False, "legendgroup": series.label}
    ends = [row.ci_high or row.value for row in rows] + [r.ci_low or r.value for r in rows[::-1]]
    band = {
        "name": escaped(f"{series.label}, interval"),
        "x": xs + xs[::-1],
        "y": ends,
        "mode": "none",
        "fill": "toself",
        "fillcolor": look.color,
        "opacity": 0.15,
        "hoverinfo": "skip",
    }
    line = {
        "name": escaped(f"{series.label}, predicted"),
        "x": xs,
        "y": [row.value for row in rows],
        "mode": "lines",
        "line": {"color": look.color, "width": 2, "dash": "dot"},
        "hoverinfo": "text",
        "hovertext": [hover_text(series.label, row) for row in rows],
    }
    return [shared | band, shared | line]


def hover_text(label: str, row: Row) -> str:
    interval = format_interval(row.ci_low, row.ci_high, row.unit)
    lines = [
        format_params(row.params, row.card.parameters),
        format_value(row.value or 0, row.unit) + (f" ({interval})" if interval else ""),
        ", ".join([row.origin] * (row.origin != "measured") + row.flags),
    ]
    return "<br>".join([f"<b>{escaped(label)}</b>", *(escaped(line) for line in lines if line)])


def _numeric(positions: list[Any]) -> bool:
    return not any(isinstance(position, str | bool) for position in positions)


def _parameter_axis(name: str, declared: Parameter, positions: list[Any], log: bool) -> Spec:
    title = name if declared.title in ("", name) else f"{declared.title} ({name})"
    axis = titled(title)
    if not _numeric(positions):
        order = [escaped(format_parameter(position)) for position in positions]
        return axis | {"type": "category", "categoryarray": order}
    log = log and positions[0] > 0
    ticks = spaced_positions(positions, log)
    low, high = (math.log10(end) if log else end for end in (positions[0], positions[-1]))
    return axis | {
        "type": "log" if log else "linear",
        "range": [low - 0.04 * (high - low), high + 0.04 * (high - low)],
        "tickvals": ticks,
        "ticktext": [format_parameter(tick, declared.kind) for tick in ticks],
    }


def value_axis(rows: list[Row], log: bool) -> Spec:
    ends = [end for row in rows for end in (row.ci_low, row.value, row.ci_high) if end is not None]
    return spanning_axis(ends, rows[0].unit, log)


def spanning_axis(ends: list[float], unit: str, log: bool) -> Spec:
    scale = spanning_scale(ends, unit, log)
    place = math.log10 if scale.log else float
    return {
        "type": "log" if scale.log else "linear",
        "range": [place(scale.low), place(scale.high)],
        "tickvals": scale.ticks,
        "ticktext": list(map(escaped, scale.labels)),
    }
