"""What changed between another run and this one."""

import shlex
from collections.abc import Mapping

from dash import html

from dashboard import components as ui
from dashboard.components import Component, Query
from dashboard.controls import paged
from dashboard.kept import difference_of
from dashboard.tables import draw_table
from runner.comparison import THRESHOLD, VERDICTS, Change, Difference, format_share
from runner.results import Results, RunInfo
from runner.units import format_count
from runner.views.difference import TITLES, change_tables
from runner.views.palette import Look, looks_of
from runner.views.run import run_title

_PAGE = 25
_THRESHOLDS = {format_share(share): share for share in sorted({0.02, THRESHOLD, 0.1, 0.2, 0.5})}
_JUDGED = "judged"


def difference(results: Results, run: RunInfo, query: Query) -> list[Component]:
    others = [each for each in reversed(results.runs) if each is not run]
    if not others:
        text = "This is the file's only run. Repeat it, and this page shows what changed:"
        return [ui.panel(ui.muted(text), ui.command(run.command_line))]
    other = results.run(query["other"]) if query.get("other") else _likeliest(run, others)
    threshold = _THRESHOLDS.get(query.get("threshold", ""), THRESHOLD)
    verdict = query["verdict"] if query.get("verdict") in (*VERDICTS, "all") else _JUDGED
    scheme = query["scheme"] if query.get("scheme") in run.schemes else ""
    judged = [name for name in VERDICTS if name != "not_judged"]
    verdicts = [name for name in VERDICTS if verdict in (name, "all")] or judged
    baselines = {str(each.id): run_title(each) for each in reversed(results.runs)}
    kinds = {name: name.replace("_", " ").capitalize() for name in (_JUDGED, *VERDICTS, "all")}
    schemes = {name: name or "All" for name in ("", *run.schemes)}
    controls = [
        ui.select("other", "Baseline", baselines, str(other.id)),
        ui.select("threshold", "Threshold", list(_THRESHOLDS), format_share(threshold)),
        ui.select("verdict", "Rows", kinds, verdict),
        ui.select("scheme", "Scheme", schemes, scheme),
    ]
    found = difference_of(results, other, run, threshold, whole="not_judged" in verdicts)
    changes = [
        change
        for change in found.changes
        if change.verdict in verdicts and scheme in ("", change.after.card.name)
    ]
    wanted = {"other": other.id, "threshold": threshold, "verdict": verdicts, "scheme": scheme}
    words = ["compare", str(other.id), str(run.id), "--db", str(results.path)]
    return [
        ui.controls_panel(controls),
        ui.panel(
            html.P(found.headline, className="decision", role="status"),
            *([_counts(found)] if found.changes else []),
            *ui.notes([*_commits(found), *found.notes, *_unmatched(found)]),
            ui.command(shlex.join(["pairbench", *words, "--threshold", format_share(threshold)])),
            title=f"From run {other.id} to run {run.id}",
            actions=[ui.downloads(f"/api/runs/{run.id}/difference", wanted)],
        ),
        *([_table(found, changes, looks_of(results), query)] if found.changes else []),
    ]


def _likeliest(run: RunInfo, others: list[RunInfo]) -> RunInfo:
    """The nearest run of the same spec, or else with the most schemes in common."""

    def merit(other: RunInfo) -> tuple[bool, int, bool, int]:
        shared = len({*other.schemes} & {*run.schemes})
        is_repeat = shared > 0 and other.specs == run.specs
        return is_repeat, shared, other.id < run.id, -abs(other.id - run.id)

    return max(others, key=merit)


def _counts(found: Difference) -> Component:
    return ui.stats(
        {
            TITLES[name].text: html.Span(format_count(n), className=TITLES[name].tone if n else "")
            for name, n in found.counts.items()
        }
    )


def _commits(found: Difference) -> list[str]:
    return [
        f"Run {run.id} measured commit {run.commit_summary}."
        for run in (found.before, found.after)
        if run.commits
    ]


def _unmatched(found: Difference) -> list[str]:
    return [
        f"Only run {run.id} has {format_count(len(rows))} of the rows, of "
        f"{', '.join(sorted({row.card.name for row in rows}))}."
        for run, rows in ((found.before, found.only_before), (found.after, found.only_after))
        if rows
    ]


def _table(
    found: Difference, changes: list[Change], looks: Mapping[str, Look], query: Query
) -> Component:
    shown, pager = paged(changes, query, _PAGE)
    runs = (f"Run\N{NO-BREAK SPACE}{run.id}" for run in (found.before, found.after))
    tables = [part for each in change_tables(shown, list(runs)) for part in draw_table(each, looks)]
    meanings = ui.facts({TITLES[name].text: meaning for name, meaning in VERDICTS.items()})
    return ui.panel(
        *(tables or [ui.muted("No row is of this kind.")]),
        pager,
        ui.folded("What the verdicts mean", meanings),
        title="Rows",
    )
