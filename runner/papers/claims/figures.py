"""All the figures that a paper prints, beside the latest measurements that they match."""

from dataclasses import replace
from pathlib import Path

from runner.inputs.text import fold
from runner.papers.published.figures import published_files, read_figures
from runner.papers.published.matching import RowIndex
from runner.papers.published.pairs import Pair
from runner.results import PREPARE, Results, Row, Selection


def latest_pairs(results: Results, paper: str, run: int | None) -> list[Pair]:
    """The figures are in the file of conf/published/ that has the paper's name."""
    paths = [path for path in published_files(Path.cwd()) if path.stem == paper]
    figures = read_figures(paths[0]) if paths else []
    named = {fold(figure.scheme) for figure in figures}
    cards = [card for name, card in results.cards().items() if fold(name) in named]
    if not cards:
        return []
    selection = Selection(
        run,
        schemes=[card.name for card in cards],
        operations={fold(figure.operation) for figure in figures},
        metrics={figure.stated.metric for figure in figures},
        latest=True,
    )
    rows = [*results.stored_rows(selection), *results.derived_rows(selection)]
    prepares = results.stored_rows(replace(selection, operations=[PREPARE], metrics=["time"]))
    return RowIndex(_latest(rows), _latest(prepares)).pairs(figures)


def _latest(rows: list[Row]) -> list[Row]:
    by_case = {
        (row.card.name, row.curve, row.operation, row.metric, frozenset(row.params.items())): row
        for row in sorted(rows, key=lambda row: row.run)
        if row.value is not None
    }
    return list(by_case.values())
