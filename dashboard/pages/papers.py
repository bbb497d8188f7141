"""What the papers claim and print, beside what was measured here."""

import math
import shlex
from collections.abc import Mapping

from dash import html

from dashboard import components as ui
from dashboard import controls
from dashboard.components import Component, Query
from runner.errors import UsageError
from runner.papers import (
    ClaimVerdict,
    Finding,
    Pair,
    PaperVerdict,
    Verdict,
    judge_files,
    latest_pairs,
)
from runner.results import Results
from runner.units import format_params, format_ratio, format_time, format_value
from runner.views.palette import Look, looks_of

_COLORS: dict[Verdict, str] = {
    "holds": "teal",
    "differs": "orange",
    "inconclusive": "blue",
    "not testable": "violet",
    "not run": "gray",
}
_CLASSES: dict[Verdict, str] = {"holds": "good", "differs": "warn strong", "inconclusive": "strong"}
_LEGEND = (
    "A test holds if all of its interval agrees, differs if all of it disagrees, and is otherwise"
    " inconclusive. A claim that rests on a stand-in is not testable."
)
_FIGURES_A_PAGE = 40


def render(results: Results, query: Query) -> list[Component]:
    wanted = query.get("run", controls.ALL_RUNS)
    run = None if wanted == controls.ALL_RUNS else results.run(wanted).id
    name = query.get("paper")
    verdicts, errors = judge_files(results, [name] if name else [], run)
    problems = [ui.problem("A claims file cannot be read", str(error)) for error in errors]
    choice = [ui.controls_panel([controls.run_control(results.runs, run)])] if results.runs else []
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
    implied = f"Unless a test says otherwise: {' '.join(paper.implied)}. " if paper.implied else ""
    return [
        ui.heading(paper.title, paper.citation, back, ui.downloads("/api/papers/claims", data)),
        *choice,
        ui.panel(
            _conclusion(verdict), _machines(verdict), *ui.notes(verdict.notes), title="Conclusion"
        ),
        *_suggestion(results, [verdict]),
        ui.panel(
            ui.muted(implied + _LEGEND),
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
    claim = verdict.claim
    source = f"{claim.source}; {claim.name}." + " The conclusion rests on this." * is_decisive
    parts = [_verdict_line(verdict.verdict, html.H3(claim.says), ui.muted(source))]
    if verdict.findings:
        head = ["Test", "Published", "Measured", "Agrees if", "Verdict"]
        lines = [_test(finding, looks) for finding in verdict.findings]
        parts.append(ui.table(head, lines, 760, numeric=[1, 2, 3]))
    return html.Section([*parts, *ui.notes(verdict.reasons)], className="claim")


def _test(finding: Finding, looks: Mapping[str, Look]) -> list[Component]:
    """The schemes in its label are links, with their colours and marks."""
    rows = {row.card.name: row for row in finding.rows}
    label: list[Component] = []
    for word in finding.label.split():
        if row := rows.get(word.removesuffix(":")):
            label += [ui.scheme(row.card, looks, word, row.params), " "]
        elif label:
            label[-1] += f"{word} "
        else:
            label.append(f"{word} ")
    verdict = html.Span(finding.verdict, className=_CLASSES.get(finding.verdict, "muted"))
    return [label, finding.check.published, finding.measured, finding.accepted, verdict]


def _figures(
    results: Results, name: str, run: int | None, query: Query, looks: Mapping[str, Look]
) -> list[Component]:
    try:
        pairs = latest_pairs(results, name, run)
    except UsageError as error:
        return [ui.problem("The published figures cannot be read", str(error))]
    if not pairs:
        return []
    total = math.ceil(len(pairs) / _FIGURES_A_PAGE)
    asked = query.get("page", "")
    page = min(max(int(asked), 1), total) if asked.isdecimal() and len(asked) < 10 else 1
    shown = pairs[(page - 1) * _FIGURES_A_PAGE :][:_FIGURES_A_PAGE]
    numbers: dict[str, int] = {}
    head = ["Scheme", "Row", "Published", "Measured", "Ratio", "Prepare", "Table", "Notes"]
    lines = [_figure(pair, looks, numbers) for pair in shown]
    hardware = dict.fromkeys(pair.figure.source.hardware for pair in shown)
    runs = {pair.ours.run for pair in shown}
    machines = dict.fromkeys(each.machine for each in results.runs if each.id in runs)
    return [
        ui.panel(
            ui.facts({"Published on": "; ".join(hardware), "Measured on": "; ".join(machines)}),
            ui.muted(
                "The ratio is published over measured: between times it compares machines and"
                " implementations at once. Prepare is precomputation that our time leaves out."
            ),
            ui.table(head, lines, 860, numeric=[2, 3, 4, 5]),
            ui.pagination("page", page, total),
            ui.facts({f"[{number}]": note for note, number in numbers.items()}),
            title="Figures",
            actions=[ui.downloads("/api/papers/figures", {"paper": name, "run": run})],
        )
    ]


def _figure(pair: Pair, looks: Mapping[str, Look], numbers: dict[str, int]) -> list[Component]:
    row = pair.ours
    metric = "" if row.metric in ("time", "size") else row.metric
    words = (row.curve, row.operation, metric, format_params(row.params, row.card.parameters))
    notes = filter(None, [*pair.figure.notes, pair.no_ratio])
    cited = sorted(numbers.setdefault(note, len(numbers) + 1) for note in notes)
    prepared = sum(prepare.value or 0 for prepare in pair.prepares)
    return [
        ui.scheme(row.card, looks, params=row.params),
        " ".join(filter(None, words)),
        str(pair.figure.stated),
        [format_value(row.value or 0, row.unit), html.Small(" ".join(row.flags))],
        "" if pair.ratio is None else format_ratio(pair.ratio),
        format_time(prepared) if pair.prepares else "",
        html.Span(pair.figure.table, className="unbroken"),
        " ".join(f"[{number}]" for number in cited),
    ]


def _suggestion(results: Results, verdicts: list[PaperVerdict]) -> list[Component]:
    names = [verdict.paper.name for verdict in verdicts if verdict.lacks_rows]
    words = ["pairbench", "reproduce", *names, "--db", str(results.path)]
    advice = "To judge what is not run, measure it. All papers together take a few minutes:"
    return [ui.panel(html.Div(advice), ui.command(shlex.join(words)))] if names else []
