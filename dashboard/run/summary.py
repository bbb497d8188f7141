"""How far a run has come, what went wrong, and how to repeat it."""

import dash_mantine_components as dmc
import yaml

from dashboard import components as ui
from dashboard.components import Component, Query
from dashboard.run.machine import machine_panels
from dashboard.run.problems import problems_panel
from runner.results import FAILURES, Results, RunInfo
from runner.units import format_count, format_time
from runner.views.palette import looks_of


def run_address(run: RunInfo, view: str | None = None) -> str:
    return ui.address("/runs", {"run": run.id, "view": view})


def progress(run: RunInfo, seconds: float = 3) -> list[Component]:
    """Nothing for a finished run. While one is running, the page is redrawn every `seconds`."""
    if run.state == "finished":
        return []
    is_running = run.state == "running"
    advice = "This page keeps itself current." if is_running else "Add resume=true to finish it."
    bar = dmc.Progress(
        value=100 * run.complete_cases / max(run.planned_cases, 1),
        color=None if is_running else "orange",
        **{"aria-label": "Cases done"},
    )
    text = f"{run.complete_cases} of {run.planned_cases} cases done. {advice}"
    timer = [ui.refresh(seconds)] if is_running else []
    badge = [ui.state_badge(run.state)]
    return [ui.panel(bar, ui.muted(text), *timer, title="Progress", actions=badge)]


def summary(results: Results, run: RunInfo, query: Query) -> list[Component]:
    looks, cards = looks_of(results), results.cards()
    failed = sum(run.cases.get(status, 0) for status in FAILURES)
    figures = {
        "State": run.state,
        "Took": format_time(run.seconds),
        "Cases measured": format_count(run.cases.get("ok", 0)),
        "Failed": format_count(failed),
        "Skipped": format_count(run.cases.get("skipped", 0)),
    }
    spec = yaml.safe_dump_all(
        run.specs, sort_keys=False, allow_unicode=True, default_flow_style=None
    )
    return [
        *progress(run),
        ui.stats(figures),
        ui.panel(
            *([dmc.Text(run.description, size="sm")] if run.description else []),
            dmc.Group([ui.scheme(cards[name], looks) for name in run.schemes], fz="sm"),
            ui.command(run.command_line),
            ui.folded("The resolved spec", dmc.Code(spec, block=True, className="command")),
            title="What ran, and how to repeat it",
            actions=[ui.downloads(f"/api/runs/{run.id}", {}, csv=False)],
        ),
        *problems_panel(results, run, query=query),
        *machine_panels(run),
    ]
