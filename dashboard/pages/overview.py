"""The latest run's answer, its headline figures, and where to go from there."""

from dash import dcc, html

from dashboard import components as ui
from dashboard import headlines
from dashboard.advice.decision import Looks, decision
from dashboard.advice.question import advisor_address
from dashboard.advice.standings import others_panel, ruled_out
from dashboard.components import Component, Query
from dashboard.kept import answer_of
from dashboard.run.problems import problems_panel
from dashboard.run.summary import progress, run_address
from runner.recommendation import Recommendation
from runner.results import Results, RunInfo
from runner.views.answer import unstated_needs
from runner.views.charts.exploring import latest_measured
from runner.views.palette import looks_of
from runner.views.run import run_title, started


def render(results: Results, query: Query) -> list[Component]:
    if not results.runs:
        return ui.nothing_measured(results)
    run = results.run(query.get("of"))
    about = [
        ui.link(run_title(run), run_address(run)),
        f", {started(run)} on {run.machine}: {run.case_summary}.",
    ]
    top = [ui.heading("Overview", about), *progress(run, seconds=10)]
    if not run.cases.get("ok"):
        return [*top, _nothing_yet(results, run), *problems_panel(results, run)]
    looks = looks_of(results)
    answer = answer_of(results, run)
    tables = headlines.tables_of(results, run.id)
    table = tables.get(query.get(headlines.WORKLOAD, "")) or headlines.likeliest(
        tables, answer.workload if answer else {}
    )
    (table,) = headlines.filled(results, run.id, [table])
    return [
        *top,
        *_answer(run, answer, looks),
        ui.panel(
            *headlines.workload_control(tables, table),
            *headlines.figures(table, looks, query),
            title="Headline figures",
            actions=[ui.downloads("/api/headlines", {"run": run.id, "workload": table.key})],
        ),
        *([*ruled_out(answer, looks), *others_panel(answer)] if answer else []),
        *problems_panel(results, run, skips=False),
        _ways_on(run, answer),
    ]


def _answer(run: RunInfo, answer: Recommendation | None, looks: Looks) -> list[Component]:
    if answer is None:
        text = (
            "This run ranks nothing: that takes needs in its spec, or two schemes at one workload. "
        )
        advice = ui.link("Ask the advisor, which uses every run", "/advisor")
        return [ui.panel(html.Div([text, advice]), title="No answer to give")]
    is_stated = answer.needs.are_stated
    actions = [
        ui.link("Change the needs" if is_stated else "State your needs", advisor_address(answer)),
        ui.downloads("/api/overview", {"run": run.id}),
    ]
    return [*ui.notes(unstated_needs(answer)), decision(answer, looks, actions)]


def _nothing_yet(results: Results, run: RunInfo) -> Component:
    other = latest_measured(results)
    link = ui.link(f"See {run_title(other)}", ui.address("/", {"of": other.id})) if other else None
    text = "No case has a result yet." if run.state == "running" else "No case gave a result."
    return ui.panel(html.Div([text, " ", link]), title="Nothing measured")


def _ways_on(run: RunInfo, answer: Recommendation | None) -> Component:
    ways = [
        (
            "Ask about your workload",
            "Other sizes, bounds and devices.",
            advisor_address(answer) if answer else "/advisor",
        ),
        (
            "See how costs grow",
            "Any time or size against any parameter.",
            ui.address("/compare", {"run": run.id}),
        ),
        ("Look up features", "What each scheme offers and assumes.", "/matrix"),
        ("Check the evidence", "This run's host, spec and raw samples.", run_address(run)),
    ]
    links = [dcc.Link([html.Strong(title), text], href=href) for title, text, href in ways]
    return html.Div(links, className="ways")
