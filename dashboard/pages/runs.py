"""The runs in the file, and a page for each."""

from dash import html

from dashboard import components as ui
from dashboard.components import Component, Query
from dashboard.controls import paged
from dashboard.run.difference import difference
from dashboard.run.samples import samples
from dashboard.run.summary import run_address, summary
from runner.results import FAILURES, Results, RunInfo
from runner.units import format_time
from runner.views.run import run_title, started

_PAGE = 10
_NAMED_SCHEMES = 6
_VIEWS = {
    "summary": ("Summary", summary),
    "samples": ("Raw samples", samples),
    "difference": ("Difference", difference),
}


def render(results: Results, query: Query) -> list[Component]:
    if not results.runs:
        return ui.nothing_measured(results)
    if query.get("run"):
        return _one_run(results, results.run(query["run"]), query)
    shown, pager = paged(results.runs[::-1], query, _PAGE)
    head = ["Run", "Started", "State", "Measured", "Cases", "Host", "Took"]
    latest = results.runs[-1]
    return [
        ui.heading(
            "Runs",
            "Each run records its command, its machine and what went wrong.",
            ui.downloads("/api/runs", {}),
        ),
        ui.panel(ui.table(head, (_line(results, run) for run in shown), 860, numeric=[6]), pager),
        html.H2(f"The latest, run {latest.id}", className="latest"),
        _tabs(latest, "summary"),
        *summary(results, latest, {}),
    ]


def _one_run(results: Results, run: RunInfo, query: Query) -> list[Component]:
    view = query.get("view", "")
    if view not in _VIEWS:
        view = "difference" if query.get("other") else "summary"
    links = [
        ui.link("Its answer", ui.address("/", {"of": run.id})),
        ui.link("Its charts", ui.address("/compare", {"run": run.id})),
        ui.link("All runs", "/runs"),
    ]
    return [
        ui.heading(run_title(run), f"Started {started(run)} on {run.machine}.", *links),
        _tabs(run, view),
        *_VIEWS[view][1](results, run, query),
    ]


def _tabs(run: RunInfo, current: str) -> Component:
    views = [(title, run_address(run, key), key == current) for key, (title, _) in _VIEWS.items()]
    return ui.tabs("Views of the run", views)


def _line(results: Results, run: RunInfo) -> list[Component]:
    cards = results.cards()
    names = [
        html.Span([name, *ui.marks(cards[name].marks_at({}))], className="scheme")
        for name in run.schemes[:_NAMED_SCHEMES]
    ]
    more = len(run.schemes) - len(names)
    failed = any(status in run.cases for status in FAILURES)
    return [
        html.Span(ui.link(f"Run {run.id}", run_address(run)), className="strong unbroken"),
        html.Span(started(run), className="unbroken"),
        ui.state_badge(run.state),
        [
            run.experiment,
            html.Small([*names, f"and {more} more" * bool(more)], className="names"),
            *([html.Small(f"commit {run.commit_summary}")] if run.commits else []),
        ],
        html.Span(run.case_summary, className="bad" if failed else ""),
        str(run.host.get("name", "")),
        format_time(run.seconds),
    ]
