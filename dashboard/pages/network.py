"""A protocol on a network: where a request's time goes, and its latency under load."""

import shlex
from collections import Counter
from collections.abc import Hashable, Mapping

import dash_mantine_components as dmc

from dashboard import components as ui
from dashboard.chart import figure
from dashboard.components import Component, Query
from dashboard.controls import (
    HELD,
    axis_control,
    flag_legend,
    held_controls,
    held_in,
    run_control,
)
from dashboard.run.problems import problems_panel
from dashboard.stacks import stacked_figure
from runner.results import Results, Row, fairness_notes, value_order
from runner.units import format_params, format_value
from runner.views.charts import network as protocol
from runner.views.charts.network import LATENCY, RATE, REQUEST, STAGE, TRAVELLING, WAITING, Point
from runner.views.charts.plots import Plot
from runner.views.charts.series import Sweep, held_words, sweep, values_of
from runner.views.palette import Look, looks_of

_SPANS = {
    "node": ("At the node", TRAVELLING),
    "work": ("Work only", TRAVELLING + WAITING),
    "all": ("From client to client", ()),
}
_HELD_UNDER_LOAD = "load."  # the two charts hold parameters apart, as their grids may differ
_FIRST_LATENCY = "latency_quorum"


def render(results: Results, query: Query) -> list[Component]:
    offered = protocol.protocol_runs(results)
    if not offered:
        return _nothing_yet(results)
    run = results.run(query.get("run", offered[-1].id))
    rows = protocol.protocol_rows(results, run.id)
    controls = [run_control(offered if run in offered else [*offered, run], run, or_all=False)]
    title = ui.heading("Network", "A client asks every member, and they answer it together.")
    if not rows:
        return [title, ui.controls_panel(controls), dmc.Text("This run used no network.")]

    families = Counter(row.card.family for row in rows)
    family = query["family"] if query.get("family") in families else families.most_common()[0][0]
    if len(families) > 1:
        controls.append(ui.select("family", "Family", sorted(families), family))
    rows = [row for row in rows if row.card.family == family]
    styles = looks_of(results)
    asked = {"run": run.id, "family": family}
    return [
        title,
        ui.controls_panel(controls),
        *_stages_panel(rows, query, ui.downloads("/api/stages", asked)),
        _load_panel(rows, query, styles, ui.downloads("/api/load", asked)),
        *ui.notes(fairness_notes(rows)),
        *problems_panel(results, run, [family]),
    ]


def _nothing_yet(results: Results) -> list[Component]:
    target = shlex.quote(f"db={results.path}")
    return [
        ui.heading("No network results yet", f"No run in {results.path} sets the key network."),
        ui.panel(
            dmc.Text("Run a committee on a network, then reload this page:"),
            ui.command(f"pairbench +experiment=encrypted_mempool {target}"),
        ),
    ]


def _held(rows: list[Row], query: Query, prefix: str) -> dict[str, str]:
    """What the address asks for, and otherwise each parameter's default."""
    declared = rows[0].card.parameters
    defaults = {
        name: entry.default for name, entry in declared.items() if entry.default is not None
    }
    lowest = next(iter(values_of(rows, RATE)), 0)
    return defaults | {RATE: str(lowest)} | held_in(query, prefix)


def _origins(view: Sweep) -> str:
    return " and ".join(sorted({row.origin for row in view.rows}))


def _stages_panel(rows: list[Row], query: Query, download: Component) -> list[Component]:
    stacks = protocol.points(rows, STAGE)
    if not stacks:
        return []
    heads = [stack.row for stack in stacks.values()]
    view = sweep(heads, query.get("bars", "n"), _held(heads, query, HELD))
    axis = view.axis or ""
    lines = [(series.label, row) for series in view.series for row in series.rows]
    lines.sort(key=lambda line: value_order(line[1].params.get(axis)))
    bars = [
        (f"{label} {_setting(row, axis)}".strip(), stacks[protocol.identity(row)])
        for label, row in lines
    ]
    span = query["span"] if query.get("span") in _SPANS else "node"
    order = protocol.stage_order(stacks.values())
    present = {name for _, stack in bars for name in stack.metrics}
    shown = [name for name in order if name in present and name not in _SPANS[span][1]]
    spans = {key: title for key, (title, _) in _SPANS.items()}
    controls = [
        ui.select("span", "Stages", spans, span),
        *axis_control(view, "bars", "A bar for each", varied=heads),
        *held_controls(view.selectors, view.parameters, HELD, fixed=False),
    ]
    caption = (
        "Each stage is a mean over the correct members. Grey is time without work on the request."
    )
    return [
        ui.panel(
            ui.controls(controls),
            ui.graph("stages", stacked_figure(bars, order, shown), "The stages of a request"),
            ui.muted(f"{caption} At {' '.join(held_words(view.selectors))}."),
            title=f"Stage durations ({_origins(view)})",
            actions=[download],
        )
    ]


def _setting(row: Row, name: str) -> str:
    chosen = {key: value for key, value in row.params.items() if key == name}
    return format_params(chosen, row.card.parameters)


def _load_panel(
    rows: list[Row], query: Query, styles: dict[str, Look], download: Component
) -> Component:
    loaded = [row for row in rows if row.operation == REQUEST and protocol.is_loaded(row)]
    latencies = list(dict.fromkeys(row.metric for row in loaded if row.metric.startswith(LATENCY)))
    if not latencies:
        hint = "This run sent one request at a time. Add rates, such as 'rate=[10,100,1000]'."
        return ui.panel(dmc.Text(hint), title="Latency against load")
    wanted = (query.get("latency"), _FIRST_LATENCY, latencies[0])
    metric = next(name for name in wanted if name in latencies)
    view = sweep(
        [row for row in loaded if row.metric == metric],
        RATE,
        _held(loaded, query, _HELD_UNDER_LOAD),
    )
    controls = [
        ui.select("latency", "Latency", latencies, metric),
        *held_controls(view.selectors, view.parameters, _HELD_UNDER_LOAD, fixed=False),
    ]
    plot = Plot(REQUEST, metric, view, [])
    chart = figure(plot, styles, metric, log_x=True, log_y=True, marked="saturated")
    caption = (
        "Requests arrive at random. A hollow point is past saturation, where latency has no bound:"
        " it shows one burst."
    )
    return ui.panel(
        ui.controls(controls),
        ui.graph("load", chart, "Latency against load"),
        ui.muted(f"{caption} At {' '.join(held_words(view.selectors))}."),
        _throughput_table(view, protocol.points(loaded, REQUEST), styles),
        *flag_legend(view),
        title=f"Latency against load ({_origins(view)})",
        actions=[download],
    )


def _throughput_table(
    view: Sweep, points: Mapping[Hashable, Point], styles: dict[str, Look]
) -> Component:
    def cell(row: Row | None, metric: str) -> str:
        found = row and points[protocol.identity(row)].metrics.get(metric)
        return format_value(found.value or 0, found.unit) if found else ""

    rates = values_of(view.rows, RATE)
    body = []
    for series in view.series:
        by_rate = {row.params[RATE]: row for row in series.rows}
        served = (cell(by_rate.get(rate), "throughput") for rate in rates)
        first = series.rows[0]
        name = ui.scheme(first.card, styles, series.label, first.params)
        body.append([name, cell(first, "capacity"), *served])
    head = ["Scheme", "Capacity", *(f"Throughput at {rate}" for rate in rates)]
    return ui.table(head, body, 360 + 110 * len(rates), numeric=range(1, len(head)))
