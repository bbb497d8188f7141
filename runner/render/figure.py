"""Draws a plot with Matplotlib, as SVG or PDF."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import NullLocator

from runner.jobs import Value
from runner.units import format_parameter, format_value
from runner.views.charts.plots import Plot, parameter_title
from runner.views.charts.ticks import spaced_positions, spanning_scale
from runner.views.charts.traces import Trace, traces, value_ends
from runner.views.palette import Look
from runner.views.text import one_line

COLUMN_INCHES = 3.33
_INK, _FAINT, _GRID, _PAPER = "#111111", "#555555", "#e3e3e3", "#ffffff"
_DARK = {_INK: "#e8eaed", _FAINT: "#a9b0b8", _GRID: "#343a42", _PAPER: "#1b1f24"}
_MARKERS = {
    "circle": "o",
    "square": "s",
    "diamond": "D",
    "diamond-tall": "d",
    "cross": "P",
    "x": "X",
    "triangle-up": "^",
    "triangle-down": "v",
    "triangle-left": "<",
    "triangle-right": ">",
    "star": "*",
    "pentagon": "p",
    "hexagon": "h",
}
# Dots are kept for what was not measured. Dashes tell one scheme's curves and options apart.
_DASHES = ((), (5, 1.5), (2.5, 1.5), (9, 2), (7, 1.5, 3, 1.5), (3, 3.5))
_DOTTED = {"predicted": (1, 1.6), "simulated": (4, 1.4, 1, 1.4)}
_LONGEST_LABEL = 64


@dataclass(frozen=True)
class Style:
    width: float = COLUMN_INCHES
    log_x: bool = True
    log_y: bool = True
    font: str = "STIXGeneral"  # comes with Matplotlib, and matches Times
    size: float = 8


def draw(plot: Plot, looks: Mapping[str, Look], kind: str, style: Style) -> bytes:
    """`kind` is svg or pdf. The same plot gives the same bytes."""
    with _settings(style):
        figure = _Drawing(plot, looks, style).figure
        title, text = one_line(plot.title), one_line(" ".join([plot.caption, *plot.notes]))
        metadata: dict[str, Any] = {"Title": title, "Creator": "pairbench"}
        if kind == "svg":
            metadata |= {"Description": text, "Date": None}
        else:
            metadata |= {"Subject": text, "CreationDate": None}
        output = io.BytesIO()
        figure.savefig(output, format=kind, metadata=metadata)
    return output.getvalue()


def darkened(svg: bytes, looks: Mapping[str, Look]) -> bytes:
    """The same drawing for a dark page."""
    colors = _DARK | {look.color.lower(): look.dark_color for look in looks.values()}
    paint = re.compile("(?:(?<=fill: )|(?<=stroke: ))#[0-9a-f]{6}")
    return paint.sub(lambda found: colors.get(found[0], found[0]), svg.decode()).encode()


@contextmanager
def _settings(style: Style) -> Iterator[None]:
    settings: dict[Any, Any] = {
        "text.parse_math": False,  # names are text, whatever dollar signs they hold
        "font.family": [style.font, "DejaVu Sans"],
        "font.size": style.size,
        "pdf.fonttype": 42,  # publishers refuse Type 3
        "svg.fonttype": "path",
        "svg.hashsalt": "pairbench",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.grid": True,
        "grid.color": _GRID,
        "lines.linewidth": 1,
        "lines.markeredgewidth": 0.7,
        "figure.constrained_layout.use": True,
    }
    for key in ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"):
        settings[key] = _INK
    for key in ("axes.linewidth", "grid.linewidth", "xtick.major.width", "ytick.major.width"):
        settings[key] = 0.5
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()  # a user's own settings could pass the labels to TeX
        mpl.rcParams.update(settings)
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


class _Drawing:
    def __init__(self, plot: Plot, looks: Mapping[str, Look], style: Style) -> None:
        self._plot, self._traces, self._style = plot, traces(plot, looks), style
        self._axis = plot.view.axis or ""
        self._positions, self._is_numeric = plot.positions, plot.is_numeric
        curves = {row.curve for row in plot.rows}
        self._only_curve = curves.pop() if len(curves) == 1 else None
        self._points = 72 * style.width - 8
        self.figure = Figure()
        self._axes: Axes = self.figure.add_subplot()
        height = self._draw_lines() if plot.has_lines else self._draw_dots()
        if conditions := ", ".join(filter(None, [plot.held, self._only_curve])):
            lines = self._wrapped(conditions, self._points)
            self.figure.suptitle("\n".join(lines), size=style.size - 1, color=_FAINT)
            height += 1.3 * style.size * len(lines) / 72
        self.figure.set_size_inches(style.width, height)

    def _draw_lines(self) -> float:
        entries = [(self._line(trace), self._label(trace)) for trace in self._traces]
        if self._plot.beyond:
            entries.append((Line2D([], [], color=_FAINT, dashes=_DOTTED["predicted"]), "predicted"))
        self._parameter_axis()
        self._value_axis(self._axes.yaxis, 8)
        return min(0.62 * self._style.width, 2.9) + self._legend(entries)

    def _line(self, trace: Trace) -> Line2D:
        look, rows, variant = trace.look, trace.rows, trace.variant
        dashes: tuple[float, ...] = _DASHES[variant % len(_DASHES)]
        if dots := _DOTTED.get(trace.origin):
            dashes = (*dots, *dots[-2:] * variant, *(0, 3) * bool(variant))
        pen: dict[str, Any] = {"color": look.color, "linestyle": (0, dashes) if dashes else "-"}
        if trace.is_level:
            self._axes.axhline(rows[0].value or 0, **pen)
            return Line2D([], [], **pen)
        xs = [self._place(row.params[self._axis]) for row in rows]
        self._axes.plot(xs, [row.value or 0 for row in rows], **pen)
        for x, row in zip(xs, rows, strict=True):
            if row.ci_low is not None and row.ci_high is not None:
                self._interval([x, x], [row.ci_low, row.ci_high], "_", look)
            self._axes.plot(x, row.value or 0, **self._marker(look, bool(row.flags)))
        if beyond := trace.continuation:
            xs = [self._place(row.params[self._axis]) for row in beyond]
            values = [row.value or 0 for row in beyond]
            self._axes.plot(xs, values, color=look.color, dashes=_DOTTED["predicted"])
            self._axes.fill_between(xs, *trace.band, color=look.color, alpha=0.12, linewidth=0)
        return Line2D([], [], **(self._marker(look, hollow=False) | pen))

    def _draw_dots(self) -> float:
        """The axis has a single value, so each scheme gets a line of its own."""
        ranked = self._traces
        for y, trace in enumerate(ranked):
            row, look, value = trace.rows[0], trace.look, trace.rows[0].value or 0
            if row.ci_low is not None and row.ci_high is not None:
                self._interval([row.ci_low, row.ci_high], [y, y], "|", look)
            self._axes.plot(value, y, **self._marker(look, bool(row.flags)))
            self._axes.annotate(
                one_line(format_value(value, row.unit), 20),
                (value, y),
                xytext=(0, 4),
                textcoords="offset points",
                ha="center",
                size=self._style.size - 1.5,
            )
        labels = [self._wrapped(self._label(trace), 0.42 * self._points) for trace in ranked]
        self._axes.set_yticks(range(len(ranked)), ["\n".join(lines) for lines in labels])
        self._axes.tick_params(axis="y", length=0, labelsize=self._style.size - 1)
        self._axes.set_ylim(len(ranked) - 0.5, -0.8)
        self._value_axis(self._axes.xaxis, max(3, round(self._points / 60)))
        # Room for the values that stand above the outermost dots.
        scale = self._axes.xaxis.get_transform()
        low, high = scale.transform(self._axes.get_xlim())
        room = 0.07 * (high - low)
        self._axes.set_xlim(*scale.inverted().transform([low - room, high + room]))
        return (40 + len(ranked) * self._style.size * max(2.3, 1.1 * max(map(len, labels)))) / 72

    def _interval(self, xs: list[float], ys: list[float], cap: str, look: Look) -> None:
        self._axes.plot(xs, ys, color=look.color, linewidth=0.6, marker=cap, markersize=3.5)

    def _marker(self, look: Look, hollow: bool) -> dict[str, Any]:
        scale = {"star": 1.4, "diamond": 0.85, "square": 0.9}.get(look.symbol, 1)
        return {
            "marker": _MARKERS[look.symbol],
            "markersize": 4.2 * scale,
            "color": look.color,
            "markerfacecolor": _PAPER if hollow else look.color,
            "linestyle": "none",
            "zorder": 3,
        }

    def _place(self, position: Value) -> float:
        return float(position) if self._is_numeric else self._positions.index(position)

    def _label(self, trace: Trace) -> str:
        """Shortened in the middle if need be, since caveats come last."""
        name, label = trace.rows[0].card.name, trace.label
        if self._only_curve:
            label = name + label.removeprefix(f"{name} {self._only_curve}")
        label, half = one_line(label), _LONGEST_LABEL
        return label if len(label) <= 2 * half else f"{label[:half]}...{label[-half:]}"

    def _parameter_axis(self) -> None:
        declared = self._plot.view.parameters[self._axis]
        places = {self._place(position): position for position in self._positions}
        ticks = list(places)
        texts = {
            place: one_line(format_parameter(position, declared.kind), 24)
            for place, position in places.items()
        }
        room = 0.78 * self._points / (max(map(self._length, texts.values())) + 6)
        if self._is_numeric:
            if log := self._style.log_x and ticks[0] > 0:
                self._axes.set_xscale("log")
            ticks = spaced_positions(ticks, log, max(1, int(room)))
        else:
            self._axes.set_xlim(-0.3, len(ticks) - 0.7)
        self._axes.set_xticks(ticks, [texts[tick] for tick in ticks])
        if not self._is_numeric and room < len(ticks):
            for label in self._axes.get_xticklabels():
                label.set(rotation=30, ha="right", rotation_mode="anchor")
        self._axes.xaxis.set_minor_locator(NullLocator())
        self._axes.set_xlabel(one_line(parameter_title(self._plot.view.parameters, self._axis), 56))

    def _value_axis(self, axis: Axis, most: int) -> None:
        rows = self._plot.rows
        scale = spanning_scale(value_ends(rows), rows[0].unit, self._style.log_y, most)
        name = "y" if axis is self._axes.yaxis else "x"
        title = one_line(self._plot.quantity.replace("_", " "), 36)
        self._axes.set(**{f"{name}scale": "log" if scale.log else "linear", f"{name}label": title})
        axis.set_ticks(scale.ticks, [one_line(label, 20) for label in scale.labels])
        axis.set_minor_locator(NullLocator())
        self._axes.set(**{f"{name}lim": (scale.low, scale.high)})

    def _legend(self, entries: list[tuple[Line2D, str]]) -> float:
        """Below the axes, in as many columns as fit. Returns its height in inches."""
        size = self._style.size - 1
        handle = 3.6 * size
        labels = [self._wrapped(label, self._points - handle) for _, label in entries]
        widths = [handle + max(self._length(line) for line in lines) for lines in labels]

        def split(count: int) -> list[range]:
            each, longer = divmod(len(entries), count)
            starts = [column * each + min(column, longer) for column in range(count + 1)]
            return [range(starts[column], starts[column + 1]) for column in range(count)]

        def fits(count: int) -> bool:
            return sum(max(widths[i] for i in column) for column in split(count)) <= self._points

        count = max(filter(fits, range(1, min(len(entries), 6) + 1)), default=1)
        self.figure.legend(
            [line for line, _ in entries],
            ["\n".join(lines) for lines in labels],
            loc="outside lower center",
            ncols=count,
            fontsize=size,
            frameon=False,
            handlelength=2.4,
            handletextpad=0.4,
            columnspacing=0.8,
            labelspacing=0.3,
            borderpad=0,
            borderaxespad=0.2,
        )
        lines = max(sum(len(labels[i]) for i in column) for column in split(count))
        return (1.35 * size * lines + 4) / 72

    def _length(self, text: str) -> float:
        """In points, at the size of the small print."""
        font = FontProperties(size=self._style.size - 1)
        return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]

    def _wrapped(self, text: str, points: float) -> list[str]:
        lines = [""]
        for word in one_line(text, 300).split(" "):
            if self._length(joined := f"{lines[-1]} {word}".strip()) <= points:
                lines[-1] = joined
                continue
            while self._length(word) > points and len(word) > 4:
                word = one_line(word, max(4, int(0.9 * len(word))))
            lines.append(word)
        return [line for line in lines if line] or [""]
