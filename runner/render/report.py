"""Runs as one HTML file that needs no script and no other file."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from runner.errors import UsageError
from runner.recommendation import Recommendation, recommend_run, recommend_stated
from runner.render.figure import Style, darkened, draw
from runner.results import Card, Results, RunInfo, Selection, fairness_notes
from runner.stats import describe_flag
from runner.units import format_bytes, format_time
from runner.views.legend import Footnotes
from runner.views.palette import Look, looks_of
from runner.views.plots import Plot, headline_plots
from runner.views.summary import CohortComparison, compare_run
from runner.views.table import Table, scheme_label
from runner.views.tables import comparison_tables, device_tables, ranking_table
from runner.views.tabulation import UNFINISHED, describe_failure, describe_skips
from runner.views.text import harmless

_MOST_FIGURES = 6  # for each cohort
_FIGURE_STYLE = Style(width=3.7, font="DejaVu Sans", size=8)


class Picture(NamedTuple):
    plot: Plot
    light: str  # as images, which can neither run a script nor fetch anything
    dark: str
    notes: list[str]  # those that the cohort's own do not cover


class Chapter(NamedTuple):
    """One cohort."""

    title: str
    pictures: list[Picture]
    tables: list[Table]
    notes: list[str]


@dataclass(frozen=True)
class RunReport:
    run: RunInfo
    answer: Recommendation | None
    no_answer: str
    chapters: list[Chapter]
    devices: list[Table]
    failures: list[str]
    skips: list[str]
    cards: list[Card]
    flags: list[str]

    @property
    def facts(self) -> dict[str, str]:
        host = dict(self.run.host)
        if isinstance(host.get("memory"), int):
            host["memory"] = format_bytes(host["memory"])
        software = self.run.shown_environment
        return {key.replace("_", " "): _fact(value) for key, value in (host | software).items()}


def to_html(results: Results, runs: Sequence[RunInfo]) -> bytes:
    """The latest run comes first."""
    looks = looks_of(results)
    environment = Environment(
        loader=PackageLoader("runner.render"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: value if isinstance(value, Markup) else harmless(value),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(time=format_time, yaml_lines=_yaml_lines)
    environment.globals.update(
        looks=looks,
        unfinished=UNFINISHED,
        Footnotes=Footnotes,
        describe_flag=describe_flag,
        ranking_table=ranking_table,
        scheme_label=scheme_label,
    )
    reports = [_report(results, run, looks) for run in reversed(runs)]
    return (environment.get_template("report.html").render(reports=reports) + "\n").encode()


def _report(results: Results, run: RunInfo, looks: Mapping[str, Look]) -> RunReport:
    comparison = compare_run(results, run.id)
    answer, no_answer = _decide(results, run)
    plots = {cohort.name: each for cohort, each in headline_plots(results, run.id, _MOST_FIGURES)}
    chapters = [_chapter(c, plots.get(c.cohort.name, []), looks) for c in comparison.cohorts]
    devices = list(device_tables(results.predictions(Selection(run.id))))
    tables = [*devices, *(table for chapter in chapters for table in chapter.tables)]
    cases = [entry.case for compared in comparison.cohorts for entry in compared.entries]
    return RunReport(
        run,
        answer,
        no_answer,
        [chapter for chapter in chapters if chapter.tables],
        devices,
        [describe_failure(case) for case in comparison.problems if case.status != "skipped"],
        list(describe_skips(case for case in comparison.problems if case.status == "skipped")),
        [card for _, card in sorted({case.card.name: case.card for case in cases}.items())],
        sorted({flag for table in tables for row in table.rows for flag in row.flags}),
    )


def _decide(results: Results, run: RunInfo) -> tuple[Recommendation | None, str]:
    if not run.cases.get("ok"):
        return None, "This run has no measured value."
    try:
        answer = recommend_stated(results, run) or recommend_run(results, run.id, default=True)
    except UsageError as error:
        return None, f"The spec's needs do not suit this run: {error.message}."
    return answer, "This run has no two schemes that can be ranked on one workload."


def _chapter(compared: CohortComparison, plots: list[Plot], looks: Mapping[str, Look]) -> Chapter:
    notes = fairness_notes([row for entry in compared.entries for row in entry.cells.values()])
    pictures = []
    for plot in plots:
        svg = draw(plot, looks, "svg", _FIGURE_STYLE)
        general = fairness_notes(plot.view.rows)
        own = [note for note in plot.notes if note not in general]
        pictures.append(Picture(plot, _address(svg), _address(darkened(svg, looks)), own))
    return Chapter(compared.cohort.title, pictures, list(comparison_tables(compared)), notes)


def _address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def _fact(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_fact(each)}" for name, each in value.items())
    if isinstance(value, list):
        return " ".join(map(_fact, value))
    return "unavailable" if value is None else str(value)


def _yaml_lines(spec: dict[str, Any]) -> Markup:
    # The dump escapes control characters itself, and its line breaks must stay.
    return Markup.escape(yaml.safe_dump(spec, sort_keys=False, default_flow_style=None, width=90))
