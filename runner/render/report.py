"""Runs as one HTML file that needs no script and no other file."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from runner.recommendation import Recommendation
from runner.render.figure import Style, darkened, draw
from runner.results import Card, CaseInfo, Results, RunInfo, Selection, fairness_notes
from runner.views import answer as answers
from runner.views import run as about_runs
from runner.views.cards import security_facts
from runner.views.charts.plots import Plot, headline_plots
from runner.views.headlines.groups import CohortComparison, compare_run
from runner.views.headlines.tables import comparison_tables
from runner.views.legend import Footnotes, explain_flags
from runner.views.palette import Look, looks_of
from runner.views.predictions import device_tables
from runner.views.table import Table, scheme_label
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
    answer: Recommendation | str  # or why there is none
    chapters: list[Chapter]
    devices: list[Table]
    problems: list[CaseInfo]
    cards: list[Card]
    flags: dict[str, str]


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
    environment.filters.update(yaml_lines=_yaml_lines)
    environment.globals.update(
        looks=looks,
        answers=answers,
        runs=about_runs,
        Footnotes=Footnotes,
        scheme_label=scheme_label,
        security_facts=security_facts,
    )
    reports = [_report(results, run, looks) for run in reversed(runs)]
    return (environment.get_template("report.html").render(reports=reports) + "\n").encode()


def _report(results: Results, run: RunInfo, looks: Mapping[str, Look]) -> RunReport:
    comparison = compare_run(results, run.id)
    plots = {cohort.name: each for cohort, each in headline_plots(results, run.id, _MOST_FIGURES)}
    chapters = [_chapter(c, plots.get(c.cohort.name, []), looks) for c in comparison.cohorts]
    devices = list(device_tables(results.predictions(Selection(run.id))))
    tables = [*devices, *(table for chapter in chapters for table in chapter.tables)]
    cases = [entry.case for compared in comparison.cohorts for entry in compared.entries]
    return RunReport(
        run,
        _decide(results, run),
        [chapter for chapter in chapters if chapter.tables],
        devices,
        comparison.problems,
        [card for _, card in sorted({case.card.name: case.card for case in cases}.items())],
        explain_flags(row for table in tables for row in table.rows),
    )


def _decide(results: Results, run: RunInfo) -> Recommendation | str:
    if not run.cases.get("ok"):
        return "This run has no measured value."
    no_rivals = "This run has no two schemes that can be ranked on one workload."
    return answers.advise(results, run, default=True) or no_rivals


def _chapter(compared: CohortComparison, plots: list[Plot], looks: Mapping[str, Look]) -> Chapter:
    pictures = []
    for plot in plots:
        svg = draw(plot, looks, "svg", _FIGURE_STYLE)
        general = fairness_notes(plot.view.rows)
        own = [note for note in plot.notes if note not in general]
        pictures.append(Picture(plot, _address(svg), _address(darkened(svg, looks)), own))
    return Chapter(
        compared.cohort.title, pictures, list(comparison_tables(compared)), compared.notes
    )


def _address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def _yaml_lines(spec: dict[str, Any]) -> Markup:
    # The dump escapes control characters itself, and its line breaks must stay.
    return Markup.escape(yaml.safe_dump(spec, sort_keys=False, default_flow_style=None, width=90))
