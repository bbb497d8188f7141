"""Draws a plot as a Plotly figure."""

import html
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from runner.results import Row
from runner.units import format_interval, format_parameter, format_params, format_value
from runner.views.charts.plots import Plot, parameter_title
from runner.views.charts.ticks import spaced_positions, spanning_scale
from runner.views.charts.traces import Trace, traces, value_ends
from runner.views.palette import COLORS, Look

Spec: TypeAlias = dict[str, Any]

_DASHES = ("solid", "dash", "longdash", "longdashdot")
_DASH_OF_ORIGIN = {"predicted": "dot", "simulated": "dashdot"}
_MOST_POINTS = 2000  # more than a screen can tell apart
INK = "#495057"  # for marks that stand for no scheme
_DARK_INK = "#c1c2c5"
_AXIS = {
    "gridcolor": "#e9ecef",
    "zeroline": False,
    "automargin": True,
    "fixedrange": True,
    "ticklabelstandoff": 6,
}
_LAYOUT: Spec = {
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
    plot: Plot, looks: Mapping[str, Look], title: str, log_x: bool, log_y: bool, marked: str = ""
) -> Spec:
    """A point is hollow if it has the flag `marked`, or without that any flag."""
    drawn = traces(plot, looks)
    values = value_axis(plot.rows, log_y) | titled(title)
    if not plot.has_lines:
        names = {"type": "category", "range": [len(drawn) - 0.5, -0.8]}
        dots = [_dot(trace, marked) for trace in drawn]
        return laid_out(dots, values, names, 110 + 44 * len(drawn), showlegend=False)
    lines, room = [], max(2, _MOST_POINTS // len(drawn))
    for trace in drawn:
        lines.append(_line(plot, trace._replace(rows=_thinned(trace.rows, room)), marked))
        lines += _continuation(trace, plot.view.axis or "") if trace.continuation else []
    return laid_out(lines, _parameter_axis(plot, log_x), values, 500)


def laid_out(data: list[Spec], x: Spec, y: Spec, height: int, **layout: object) -> Spec:
    """A figure in the style that all share. A trace is a scatter unless it names its type."""
    axes = {"xaxis": _AXIS | x, "yaxis": _AXIS | y, "height": height}
    return {"data": data, "layout": _LAYOUT | axes | layout}


def guide(name: str, xs: Sequence[object], ys: Sequence[object], **style: object) -> Spec:
    """A line that stands for no scheme."""
    line = {"color": INK, "width": 1.5} | style
    return {
        "name": escaped(name),
        "mode": "lines",
        "x": xs,
        "y": ys,
        "line": line,
        "hoverinfo": "skip",
    }


def escaped(text: str) -> str:
    """Plotly reads tags in its labels, and does not know the entities for quotes."""
    return html.escape(text, quote=False)


def titled(title: str) -> Spec:
    return {"title": {"text": escaped(title), "font": {"size": 13}, "standoff": 14}}


def marker(look: Look, symbol: str | list[str], size: int) -> Spec:
    outline = {"color": look.color, "width": 1.5}
    return {"color": look.color, "size": size, "symbol": symbol, "line": outline}


def points(label: str, rows: list[Row], look: Look, axis: str, marked: str = "") -> Spec:
    """Their values and intervals lie along `axis`, which is x or y."""
    hollow = [marked in row.flags if marked else bool(row.flags) for row in rows]
    return {
        "name": escaped(label),
        axis: [row.value for row in rows],
        f"error_{axis}": error_bars(rows, look),
        "marker": marker(look, [look.symbol + "-open" * is_hollow for is_hollow in hollow], 8),
        "hoverinfo": "text",
        "hovertext": [hover_text(label, row) for row in rows],
    }


def error_bars(rows: list[Row], look: Look) -> Spec:
    above = [_gap(row.value, row.ci_high) for row in rows]
    below = [_gap(row.ci_low, row.value) for row in rows]
    return {"array": above, "arrayminus": below, "color": look.color, "thickness": 1.2, "width": 4}


def _gap(low: float | None, high: float | None) -> float | None:
    return None if low is None or high is None else high - low


def _dot(trace: Trace, marked: str) -> Spec:
    rows = trace.rows
    return points(trace.label, rows, trace.look, "x", marked) | {
        "mode": "markers+text",
        "y": [escaped(trace.label)] * len(rows),
        "text": [escaped(format_value(row.value or 0, row.unit)) for row in rows],
        "textposition": "top center",
        "cliponaxis": False,
    }


def _line(plot: Plot, trace: Trace, marked: str) -> Spec:
    dash = _DASH_OF_ORIGIN.get(trace.origin) or _DASHES[trace.variant % len(_DASHES)]
    line = {"color": trace.look.color, "width": 1 if trace.is_level else 2, "dash": dash}
    if trace.is_level:
        rows, xs, mode = trace.rows * 2, [plot.positions[0], plot.positions[-1]], "lines"
    else:
        rows, mode = trace.rows, "lines+markers"
        xs = [row.params[plot.view.axis or ""] for row in rows]
    return points(trace.label, rows, trace.look, "y", marked) | {
        "mode": mode,
        "x": xs if plot.is_numeric else [escaped(format_parameter(x)) for x in xs],
        "line": line,
        "legendgroup": trace.label,
    }


def _thinned(rows: list[Row], room: int) -> list[Row]:
    """Evenly, and with both ends."""
    if len(rows) <= room:
        return rows
    return [rows[round(index * (len(rows) - 1) / (room - 1))] for index in range(room)]


def _continuation(trace: Trace, axis: str) -> list[Spec]:
    """A dotted line from the last measured point, in a band that is its interval."""
    rows, look, (lows, highs) = trace.continuation, trace.look, trace.band
    xs = [row.params[axis] for row in rows]
    shared = {"showlegend": False, "legendgroup": trace.label}
    band = {
        "name": escaped(f"{trace.label}, interval"),
        "x": xs + xs[::-1],
        "y": highs + lows[::-1],
        "mode": "none",
        "fill": "toself",
        "fillcolor": look.color,
        "opacity": 0.15,
        "hoverinfo": "skip",
    }
    line = {
        "name": escaped(f"{trace.label}, predicted"),
        "x": xs,
        "y": [row.value for row in rows],
        "mode": "lines",
        "line": {"color": look.color, "width": 2, "dash": "dot"},
        "hoverinfo": "text",
        "hovertext": [hover_text(trace.label, row) for row in rows],
    }
    return [shared | band, shared | line]


def hover_text(label: str, row: Row, detail: str = "") -> str:
    interval = format_interval(row.ci_low, row.ci_high, row.unit)
    lines = [
        format_params(row.params, row.card.parameters),
        format_value(row.value or 0, row.unit) + (f" ({interval})" if interval else ""),
        ", ".join([row.origin] * (row.origin != "measured") + row.flags),
        detail,
    ]
    return "<br>".join([f"<b>{escaped(label)}</b>", *(escaped(line) for line in lines if line)])


def _parameter_axis(plot: Plot, log: bool) -> Spec:
    name, parameters = plot.view.axis or "", plot.view.parameters
    axis = titled(parameter_title(parameters, name))
    positions: list[Any] = plot.positions
    if not plot.is_numeric:
        order = [escaped(format_parameter(position)) for position in positions]
        return axis | {"type": "category", "categoryarray": order}
    log = log and positions[0] > 0
    ticks = spaced_positions(positions, log)
    low, high = (math.log10(end) if log else end for end in (positions[0], positions[-1]))
    return axis | {
        "type": "log" if log else "linear",
        "range": [low - 0.04 * (high - low), high + 0.04 * (high - low)],
        "tickvals": ticks,
        "ticktext": [format_parameter(tick, parameters[name].kind) for tick in ticks],
    }


def value_axis(rows: list[Row], log: bool) -> Spec:
    return spanning_axis(value_ends(rows), rows[0].unit, log)


def spanning_axis(ends: list[float], unit: str, log: bool) -> Spec:
    scale = spanning_scale(ends, unit, log)
    place = math.log10 if scale.log else float
    return {
        "type": "log" if scale.log else "linear",
        "range": [place(scale.low), place(scale.high)],
        "tickvals": scale.ticks,
        "ticktext": list(map(escaped, scale.labels)),
    }
