"""What the papers claim and print, beside what was measured here."""

import shlex
from collections.abc import Mapping
from dataclasses import replace

from dash import html

from dashboard import components as ui
from dashboard import controls
from dashboard.components import Component, Query
from dashboard.tables import draw_table
from runner.errors import UsageError
from runner.papers import ClaimVerdict, PaperVerdict, Verdict, for_papers, judge, latest_pairs
from runner.results import Results
from runner.views.palette import Look, looks_of
from runner.views.papers import implied, source_of, tests_table
from runner.views.published import PREPARE, RATIO, figures_table

_COLORS: dict[Verdict, str] = {
    "holds": "teal",
    "differs": "orange",
    "inconclusive": "blue",
    "not testable": "violet",
    "not run": "gray",
}
_LEGEND = (
    "A test holds if all of its interval agrees, differs if all of it disagrees, and is otherwise"
    " inconclusive. A claim that rests on a stand-in is not testable."
)
_FIGURES_A_PAGE = 40


def render(results: Results, query: Query) -> list[Component]:
    chosen = controls.chosen_run(results, query)
    run = chosen.id if chosen else None
    name = query.get("paper")
    verdicts, errors = for_papers([name] if name else [], lambda paper: judge(results, paper, run))
    problems = [ui.problem("A claims file cannot be read", str(error)) for error in errors]
    choice = (
        [ui.controls_panel([controls.run_control(results.runs, chosen)])] if results.runs else []
    )
    if name and verdicts:
        return _one_paper(results, verdicts[0], run, choice, query)
    title = ui.heading(
        "Papers",
        "Whether each paper's conclusions hold on the measurements in this file.",
        ui.downloads("/api/papers/claims", {"run": run}),
    )
    unmeasured = _suggestion(results, verdicts)
    return [title, *choice, *problems, *unmeasured, *(_summary(each, run) for each in verdicts)]


def _summary(verdict: PaperVerdict, run: int | None) -> Component:
    paper = verdict.paper
    address = ui.address("/papers", {"paper": paper.name, "run": run})
    claims = [_verdict_line(each.verdict, each.claim.says) for each in verdict.claims]
    tally = ", ".join(f"{name}: {count}" for name, count in verdict.tally.items() if count)
    return ui.panel(
        ui.muted(paper.citation),
        _conclusion(verdict),
        _machines(verdict),
        ui.folded(f"{len(claims)} claims ({tally})", html.Div(claims, className="verdicts")),
        title=paper.title,
        actions=[ui.link(f"Published beside measured: {paper.name}", address)],
    )


def _one_paper(
    results: Results, verdict: PaperVerdict, run: int | None, choice: list[Component], query: Query
) -> list[Component]:
    paper, looks = verdict.paper, looks_of(results)
    data = {"paper": paper.name, "run": run}
    back = ui.link("All papers", ui.address("/papers", {"run": run}))
    return [
        ui.heading(paper.title, paper.citation, back, ui.downloads("/api/papers/claims", data)),
        *choice,
        ui.panel(
            _conclusion(verdict), _machines(verdict), *ui.notes(verdict.notes), title="Conclusion"
        ),
        *_suggestion(results, [verdict]),
        ui.panel(
            ui.muted(f"{_LEGEND} {implied(paper)}"),
            *(_claim(each, each.claim.name in paper.rests_on, looks) for each in verdict.claims),
            title="Claims",
        ),
        *_figures(results, paper.name, run, query, looks),
    ]


def _verdict_line(verdict: Verdict, *words: Component) -> Component:
    return html.Div([ui.badge(verdict, _COLORS[verdict]), html.Div(words)], className="verdict")


def _conclusion(verdict: PaperVerdict) -> Component:
    says = html.Strong(verdict.paper.conclusion)
    return _verdict_line(verdict.conclusion, says, ui.muted(verdict.grounds))


def _machines(verdict: PaperVerdict) -> Component:
    runs = [
        part
        for run in verdict.runs
        for part in (", ", ui.link(f"run {run}", ui.address("/runs", {"run": run})))
    ]
    ours = ["; ".join(verdict.machines), *runs] if runs else "nothing yet"
    return ui.facts({"Published on": verdict.paper.machine, "Measured on": ours})


def _claim(verdict: ClaimVerdict, is_decisive: bool, looks: Mapping[str, Look]) -> Component:
    source = f"{source_of(verdict)}." + " The conclusion rests on this." * is_decisive
    rows = {row.card.name: row for finding in verdict.findings for row in finding.rows}
    schemes = [ui.scheme(row.card, looks, params=row.params) for row in rows.values()]
    about = html.H3(verdict.claim.says), ui.muted(source), html.Div(schemes, className="schemes")
    tests = (
        draw_table(tests_table(verdict), looks) if verdict.findings else ui.notes(verdict.reasons)
    )
    return html.Section([_verdict_line(verdict.verdict, *about), *tests], className="claim")


def _figures(
    results: Results, name: str, run: int | None, query: Query, looks: Mapping[str, Look]
) -> list[Component]:
    try:
        pairs = latest_pairs(results, name, run)
    except UsageError as error:
        return [ui.problem("The published figures cannot be read", str(error))]
    if not pairs:
        return []
    shown, pager = controls.paged(pairs, query, _FIGURES_A_PAGE)
    table, notes = figures_table(shown)
    hardware = dict.fromkeys(pair.figure.source.hardware for pair in shown)
    runs = {pair.ours.run for pair in shown}
    machines = dict.fromkeys(each.machine for each in results.runs if each.id in runs)
    return [
        ui.panel(
            ui.facts({"Published on": "; ".join(hardware), "Measured on": "; ".join(machines)}),
            *draw_table(replace(table, notes=[RATIO, PREPARE]), looks),
            pager,
            *ui.notes(notes),
            title="Figures",
            actions=[ui.downloads("/api/papers/figures", {"paper": name, "run": run})],
        )
    ]


def _suggestion(results: Results, verdicts: list[PaperVerdict]) -> list[Component]:
    names = [verdict.paper.name for verdict in verdicts if verdict.lacks_rows]
    words = ["pairbench", "reproduce", *names, "--db", str(results.path)]
    advice = "To judge what is not run, measure it. All papers together take a few minutes:"
    return [ui.panel(html.Div(advice), ui.command(shlex.join(words)))] if names else []
