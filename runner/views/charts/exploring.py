"""One view of a run, and all that could be chosen instead. A choice that fails gets a default."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from runner.catalog.parameters import UNDECLARED
from runner.errors import UsageError
from runner.inputs.text import BadValue, fold, nearest, quotation
from runner.metrics import METRICS
from runner.results import (
    PREPARE,
    Cohort,
    Results,
    Row,
    RunInfo,
    Selection,
    fairness_notes,
    find_cohorts,
    spelt_value,
)
from runner.views.charts.baseline import relative_to
from runner.views.charts.crossovers import Crossover, find_crossovers
from runner.views.charts.extension import extend_plot, read_size
from runner.views.charts.plots import Plot, prepare_note, undrawn_note
from runner.views.charts.series import Series, Sweep, sweep

Quantity: TypeAlias = tuple[str, str]  # an operation and a metric

MOST_LINES = 40
MOST_PREDICTED = 16


@dataclass(frozen=True)
class Choice:
    family: str = ""  # a cohort's name
    show: str = ""  # operation.metric
    axis: str | None = None
    held: Mapping[str, str] = field(default_factory=dict)
    schemes: Collection[str] = ()
    baseline: str = ""  # a line's label, or a scheme
    predict: str = ""  # a size on the axis


@dataclass(frozen=True)
class Exploration:
    cohorts: dict[str, Cohort]
    cohort: Cohort
    quantities: dict[str, Quantity]
    schemes: list[str]  # those that have this quantity
    plot: Plot
    baseline: Series | None
    ratios: Plot | None
    crossovers: list[Crossover]
    refusal: UsageError | None  # why nothing is predicted, though that was asked for

    def points(self) -> list[tuple[str, Row, Row | None]]:
        """Each with its line's label, and its ratio to the baseline."""
        axis = self.plot.view.axis or ""
        ratios = {
            (label, row.params.get(axis)): row
            for label, row in (_labelled(self.ratios) if self.ratios else [])
        }
        return [
            (label, row, ratios.get((label, row.params.get(axis))))
            for label, row in _labelled(self.plot)
        ]


def _labelled(plot: Plot) -> list[tuple[str, Row]]:
    return [(series.label, row) for series in plot.view.series for row in plot.line(series)]


def latest_measured(results: Results) -> RunInfo | None:
    return next((run for run in reversed(results.runs) if run.cases.get("ok")), None)


def explore(results: Results, run: RunInfo | None, choice: Choice) -> Exploration | None:
    """Of one run, or with None of them all. It is None if they hold no value."""
    run_id = run.id if run else None
    if not (found := results.quantities(run_id)):
        return None
    stored = results.cards()
    sizes = Counter(stored[name].family for name in (run.schemes if run else stored))
    together = find_cohorts(card for card in stored.values() if card.family in found)
    alone = [Cohort([card]) for cohort in together for card in cohort.cards]
    cohorts = {cohort.name: cohort for cohort in together + alone}
    largest = max(together, key=lambda cohort: sum(sizes[name] for name in cohort.families))
    cohort = cohorts.get(fold(choice.family), largest)

    offered = ordered_quantities(cohort, {q for name in cohort.families for q in found[name]})
    operation, metric = offered.get(fold(choice.show)) or _default(cohort, offered)
    selection = Selection(run_id, cohort.families, operations=[operation], metrics=[metric])
    selection = replace(selection, latest=True)
    rows = [row for row in results.rows(selection) if row.value is not None]
    schemes = sorted({row.card.name for row in rows})
    chosen = set(map(fold, choice.schemes))
    rows = [row for row in rows if row.card.name in chosen] or rows
    whole = sweep(rows, choice.axis and fold(choice.axis), choice.held)
    view = replace(whole, series=whole.series[:MOST_LINES])
    known: dict[str, Collection[str]] = {
        "family": cohorts,
        "show": offered,
        "scheme": schemes,
        "x": view.parameters,
    }
    notes = [*_unmet(choice, known, view), *fairness_notes(view.rows)]
    drawn = {series.rows[0].card.name for series in view.series}
    prepares = Selection(run_id, schemes=drawn, operations=[PREPARE], metrics=["time"], latest=True)
    for note in prepare_note(view, results.stored_rows(prepares)):
        notes.append(f"{note} Show “{PREPARE}” for its cost.")
    if run and run.state != "finished":
        notes.append(f"Run {run.id} is not finished ({run.state}): {run.case_summary}.")
    if (count := len(whole.series)) > MOST_LINES:
        notes.append(f"These are the first {MOST_LINES} of {count} lines: choose schemes.")
    plot, refusal = Plot(operation, metric, view, notes + undrawn_note(whole, rows)), None
    if choice.predict:
        try:
            plot = extend_plot(results, plot, _size(plot, choice.predict), MOST_PREDICTED)
        except UsageError as error:
            refusal = error
    baseline = _line(view, choice.baseline)
    ratios = relative_to(plot, baseline) if baseline else None
    ratios = ratios if ratios and ratios.view.series else None
    crossovers = find_crossovers(plot)
    return Exploration(
        cohorts, cohort, offered, schemes, plot, baseline, ratios, crossovers, refusal
    )


def ordered_quantities(cohort: Cohort, quantities: Collection[Quantity]) -> dict[str, Quantity]:
    """By `operation.metric`, in the family's own order."""

    def place(name: str, order: list[str]) -> tuple[int, str]:
        return order.index(name) if name in order else len(order), name

    declared = cohort.quantities
    ordered = sorted(quantities, key=lambda q: (place(q[1], [*METRICS]), place(q[0], declared)))
    return {f"{operation}.{metric}": (operation, metric) for operation, metric in ordered}


def _default(cohort: Cohort, offered: dict[str, Quantity]) -> Quantity:
    """The headline time that depends on the most parameters, since the workload turns on it."""
    headline = cohort.headline

    def merit(quantity: Quantity) -> tuple[bool, bool, int]:
        operation, metric = quantity
        # By the family where it has the fewest, so that what only some families do is not chosen.
        parameters = min(len(card.depends_on(operation)) for card in cohort.cards)
        return operation in headline, metric == "time", parameters

    return max(offered.values(), key=merit)


def is_scalable(view: Sweep) -> bool:
    """Whether lines along this axis can be continued by prediction."""
    return view.parameters.get(view.axis or "", UNDECLARED).kind in ("count", "bytes", "share")


def _size(plot: Plot, text: str) -> int:
    if not is_scalable(plot.view):
        raise UsageError("a prediction needs an axis that is a count or a size", "Choose another.")
    try:
        return read_size(plot, text)
    except BadValue as bad:
        raise UsageError(f"{quotation(text)} {bad.problem}", bad.fix) from None


def _line(view: Sweep, wanted: str) -> Series | None:
    by_scheme = {series.rows[0].card.name: series for series in reversed(view.series)}
    by_label = {series.label: series for series in view.series}
    return by_label.get(wanted) or by_scheme.get(fold(wanted))


def _unmet(choice: Choice, known: Mapping[str, Collection[str]], view: Sweep) -> Iterator[str]:
    """A default never stands in for a choice without a word."""
    asked = [("family", choice.family), ("show", choice.show), ("x", choice.axis)]
    for key, name in (*asked, *(("scheme", name) for name in list(choice.schemes)[:MOST_LINES])):
        if name and fold(name) not in known[key]:
            hint = nearest(name, known[key])
            yield f"{key}={quotation(name)} is not here. {hint * hint.endswith('?')}".strip()
    for name, text in choice.held.items():
        if selector := view.selectors.get(fold(name)):
            texts, kind = [s.text for s in selector.settings], view.parameters[fold(name)].kind
            chosen = selector.chosen
            if spelt_value(text, kind, texts) not in (chosen.text, str(chosen.value)):
                yield f"{name}={quotation(text)} was not measured, so this is at {chosen.text}."
