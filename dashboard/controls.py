"""The controls with which a page chooses a run, a quantity and the parameters to hold."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TypeAlias, TypeVar

import dash_mantine_components as dmc
from dash import html

from dashboard import components as ui
from dashboard.components import Component, Query
from runner.catalog.parameters import Parameter
from runner.metrics import metric_title
from runner.results import Results, Row, RunInfo
from runner.views.charts.plots import parameter_title
from runner.views.charts.series import Selector, Sweep
from runner.views.legend import explain_flags

Parameters: TypeAlias = Mapping[str, Parameter]
Item = TypeVar("Item")

ALL_RUNS = "all"
HELD = "at."  # begins the key of a parameter that is held fixed


def chosen_run(results: Results, query: Query, default: int | str = ALL_RUNS) -> RunInfo | None:
    """None stands for all of them."""
    wanted = query.get("run", default)
    return None if wanted == ALL_RUNS else results.run(wanted)


def run_control(runs: Sequence[RunInfo], run: RunInfo | None, *, or_all: bool = True) -> Component:
    titles = {ALL_RUNS: "All runs"} if or_all else {}
    for each in reversed(runs):
        titles[str(each.id)] = f"{each.id}: {each.experiment or ', '.join(each.schemes)}"
    return html.Div(
        ui.select("run", "Run", titles, str(run.id) if run else ALL_RUNS), className="roomy"
    )


def held_in(query: Query, prefix: str = HELD) -> dict[str, str]:
    """The parameters that the address holds fixed, under keys that begin with `prefix`."""
    return {key.removeprefix(prefix): text for key, text in query.items() if key.startswith(prefix)}


def axis_control(view: Sweep, key: str, label: str, varied: Sequence[Row] = ()) -> list[Component]:
    """With `varied`, it offers only the parameters in which those rows differ."""
    titles = {
        name: parameter_title(view.parameters, name)
        for name in view.parameters
        if not varied or name == view.axis or len({row.params.get(name) for row in varied}) > 1
    }
    return [ui.select(key, label, titles, view.axis)] if view.axis else []


def held_controls(
    selectors: Mapping[str, Selector],
    parameters: Parameters,
    prefix: str = HELD,
    *,
    fixed: bool = True,
) -> list[Component]:
    """`fixed` includes the parameters that have a single value."""
    controls = []
    for name, selector in selectors.items():
        options = {s.text: f"{s.text} of {s.of}" if s.of else s.text for s in selector.settings}
        title = parameter_title(parameters, name)
        label = title[:1].upper() + title[1:]
        if fixed or len(options) > 1:
            controls.append(ui.select(prefix + name, label, options, selector.chosen.text))
    return controls


def flag_legend(view: Sweep) -> list[Component]:
    return [ui.facts(flags)] if (flags := explain_flags(view.rows)) else []


def paged(items: Sequence[Item], query: Query, size: int) -> tuple[Sequence[Item], Component]:
    """The page of `items` that the address names, and the control that turns it."""
    total = max(1, math.ceil(len(items) / size))
    page = {str(number): number for number in range(1, total + 1)}.get(query.get("page", ""), 1)
    pager = dmc.Pagination(
        id=ui.control_id("page", page), value=page, total=total, size="sm", withControls=False
    )
    return items[(page - 1) * size : page * size], pager if total > 1 else None


def quantity_control(offered: dict[str, tuple[str, str]], operation: str, metric: str) -> Component:
    groups = [
        ui.group(title, {key: f"{quantity[0]} {title}" for key, quantity in members})
        for title, members in groupby(offered.items(), key=lambda item: metric_title(item[1][1]))
    ]
    return ui.select("show", "Show", groups, f"{operation}.{metric}", searchable=True)
