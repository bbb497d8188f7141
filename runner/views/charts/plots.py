"""Chooses what a figure shows, from what was asked for and what the file holds."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from runner.catalog.parameters import Parameter
from runner.catalog.receiver import DEVICE
from runner.errors import UsageError
from runner.inputs.text import fold, nearest, quotation
from runner.jobs import Value
from runner.metrics import RANKED_METRICS, is_minor, metric_title
from runner.results import (
    PREPARE,
    SERVES,
    Cohort,
    Results,
    Row,
    Selection,
    fairness_notes,
    find_cohorts,
    spelt_curve,
    spelt_value,
)
from runner.units import format_parameter, format_params
from runner.views.charts.series import Series, Sweep, held_words, sweep, values_of

_FIRST_METRICS = (*RANKED_METRICS, "latency")


@dataclass(frozen=True)
class Request:
    """What is left out gets a default. What cannot be met is an error."""

    operation: str | None = None
    metric: str | None = None
    axis: str | None = None
    held: Mapping[str, str] = field(default_factory=dict)
    schemes: Collection[str] = ()  # or families
    curves: Collection[str] = ()


@dataclass(frozen=True)
class Plot:
    operation: str
    metric: str
    view: Sweep
    notes: list[str]
    beyond: dict[str, list[Row]] = field(default_factory=dict)  # predictions, by a series' label

    @property
    def quantity(self) -> str:
        return f"{self.operation} {metric_title(self.metric)}"

    @property
    def rows(self) -> list[Row]:
        return [*self.view.rows, *(row for rows in self.beyond.values() for row in rows)]

    def line(self, series: Series) -> list[Row]:
        """Its rows, and then those that are predicted beyond them."""
        return [*series.rows, *self.beyond.get(series.label, [])]

    @cached_property
    def positions(self) -> list[Value]:
        return values_of(self.rows, self.view.axis or "")

    @property
    def has_lines(self) -> bool:
        """Or else the axis has a single value."""
        return len(self.positions) > 1

    @property
    def is_numeric(self) -> bool:
        return not any(isinstance(each, str | bool) for each in self.positions)

    @property
    def held(self) -> str:
        view, words = self.view, held_words(self.view.selectors)
        if view.axis and len(self.positions) == 1:
            words.insert(0, format_params({view.axis: self.positions[0]}, view.parameters))
        return " ".join(words)

    @property
    def title(self) -> str:
        against = f" against {self.view.axis}" if self.has_lines else ""
        return self.quantity + against + (f", at {self.held}" if self.held else "")

    @property
    def caption(self) -> str:
        """How to read the marks."""
        rows, axis = self.view.rows, self.view.axis
        sentences = []
        if all(row.exact for row in rows):
            sentences.append("These values are counted, not sampled.")
        elif any(row.ci_low is not None for row in rows):
            sentences.append("Medians, with 95% intervals.")
        for origin in sorted({row.origin for row in rows} - {"measured"}):
            sentences.append(f"What is labelled {origin} was not measured.")
        if flags := sorted({flag for row in rows for flag in row.flags}):
            sentences.append(f"A hollow point carries a flag ({', '.join(flags)}).")
        if self.has_lines and any(axis not in row.params for row in rows):
            sentences.append(f"A line without points was measured without setting {axis}.")
        if self.beyond:
            sentences.append("Dotted lines are predicted, not measured; a band is their interval.")
        return " ".join(sentences)


def parameter_title(parameters: Mapping[str, Parameter], name: str) -> str:
    title = parameters[name].title
    return f"{title} ({name})" if title and title != name.replace("_", " ") else title or name


def choose_plot(results: Results, run_id: int | None, request: Request) -> Plot:
    """Of one run, or with None of them all."""
    rows = [r for r in results.rows(Selection(run_id, statuses=["ok"])) if r.value is not None]
    if not rows:
        raise UsageError("there is no measured value to draw", "`pairbench show` says why.")
    request = _with_our_names(request)
    rows = _narrowed(rows, "scheme", request.schemes)
    rows = _narrowed(rows, "curve", request.curves)
    everything = rows
    rows = _narrowed(rows, "operation", [request.operation] if request.operation else [])
    rows = _narrowed(rows, "metric", [request.metric] if request.metric else [])
    for name in filter(None, [request.axis, *request.held]):
        known = {each for row in rows for each in row.params}
        if name not in known:
            what = f"{request.operation} does not" if request.operation else "these values do not"
            fix = nearest(name, known) if known else "Leave out --x and --at."
            raise UsageError(f"{what} depend on {quotation(name)}", fix)
    if request.axis in request.held:
        raise UsageError(f"{request.axis} is both the axis and held", "Leave out --x or --at.")
    named = {name for name in (request.axis, *request.held) if name}
    fitting = [row for row in rows if named <= row.params.keys()] or rows
    schemes = Counter(family for family, _ in {(r.card.family, r.card.name) for r in fitting})
    cohorts = find_cohorts(row.card for row in fitting)
    cohort = max(cohorts, key=lambda each: sum(schemes[name] for name in each.families))
    quantity = _quantities(cohort, fitting)[0]
    # Schemes that were named are drawn together, whatever their families.
    if not request.schemes:
        everything = [row for row in everything if row.card.family in cohort.families]
    return _plot(everything, *quantity, request)


def headline_plots(results: Results, run_id: int, most: int) -> Iterator[tuple[Cohort, list[Plot]]]:
    """For each cohort, its main quantities that have something to compare."""
    rows = [r for r in results.rows(Selection(run_id, statuses=["ok"])) if r.value is not None]
    for cohort in find_cohorts(row.card for row in rows):
        own = [row for row in rows if row.card.family in cohort.families]
        plots: dict[str, Plot] = {}
        for operation, metric in _quantities(cohort, own):
            is_main = operation in cohort.headline and not is_minor(metric)
            if is_main and operation not in plots and len(plots) < most:
                plot = _plot(own, operation, metric, Request())
                if len(plot.view.rows) > 1:
                    plots[operation] = plot
        if plots:
            yield cohort, [plots[name] for name in cohort.headline if name in plots]


def _with_our_names(request: Request) -> Request:
    return replace(
        request,
        operation=request.operation and fold(request.operation),
        metric=request.metric and fold(request.metric),
        axis=request.axis and fold(request.axis),
        held={fold(name): text for name, text in request.held.items()},
        schemes=list(map(fold, request.schemes)),
        curves=list(map(spelt_curve, request.curves)),
    )


def _narrowed(rows: list[Row], key: str, wanted: Collection[str]) -> list[Row]:
    def names(row: Row) -> set[str]:
        return {row.card.name, row.card.family} if key == "scheme" else {getattr(row, key) or ""}

    if not wanted:
        return rows
    known = {name for row in rows for name in names(row)} - {""}
    for name in wanted:
        if name not in known:
            fix = nearest(name, known) if known else f"Leave out --{key}."
            raise UsageError(f"there is no value for --{key} {quotation(name)}", fix)
    return [row for row in rows if not names(row).isdisjoint(wanted)]


def _quantities(cohort: Cohort, rows: Sequence[Row]) -> list[tuple[str, str]]:
    """First the headline that depends on the most parameters, since the workload turns on it."""
    headline = cohort.headline
    widths: dict[tuple[str, str], dict[str, int]] = {}
    for row in rows:
        if row.card.family in cohort.families:
            count = len(row.params.keys() - {DEVICE, SERVES, *row.card.options})
            widths.setdefault((row.operation, row.metric), {})[row.card.name] = count

    def demerit(quantity: tuple[str, str]) -> tuple[int, ...]:
        operation, metric = quantity
        return (
            operation not in headline,
            is_minor(metric),
            not metric.startswith(_FIRST_METRICS),
            -sum(widths[quantity].values()),
            metric == "size",
            headline.index(operation) if operation in headline else 0,
        )

    return sorted(widths, key=demerit)


def _plot(everything: list[Row], operation: str, metric: str, request: Request) -> Plot:
    rows = [row for row in everything if (row.operation, row.metric) == (operation, metric)]
    # Under the name of a device, this host's times would pass for the device's.
    on_device = DEVICE in (request.axis, *request.held)
    rows = [row for row in rows if (DEVICE in row.params) == on_device] or rows
    view = _swept(rows, operation, request)
    notes = [*fairness_notes(view.rows), *undrawn_note(view, rows), *prepare_note(view, everything)]
    return Plot(operation, metric, view, notes)


def undrawn_note(view: Sweep, rows: Iterable[Row]) -> list[str]:
    """Names the schemes among `rows` that have no line."""
    names = sorted({row.card.name for row in rows} - {row.card.name for row in view.rows})
    keys = " or ".join(key for key, each in view.selectors.items() if len(each.settings) > 1)
    text = f"Measured only at another {keys or 'value'}, and so not drawn: {', '.join(names)}."
    return [text] if names else []


def prepare_note(view: Sweep, rows: Iterable[Row]) -> list[str]:
    """Names the drawn schemes that have, among `rows`, precomputation for what is drawn."""
    first = view.rows[0]
    served = first.card.derived.get(first.operation, [first.operation])
    prepared = {
        r.card.name for r in rows if r.operation == PREPARE and r.params.get(SERVES) in served
    }
    names = sorted(prepared & {row.card.name for row in view.rows})
    text = f"This leaves out precomputation, paid once, by {', '.join(names)}."
    return [text] if names and PREPARE not in served else []


def _swept(rows: list[Row], operation: str, request: Request) -> Sweep:
    """`sweep` falls back on defaults, which a figure that goes into a paper must not do."""
    known = {name for row in rows for name in row.params}
    for name in filter(None, [request.axis, *request.held]):
        if name not in known:
            raise UsageError(f"{operation} does not depend on {name}", "Choose an --operation.")
    held = {name: _spelt(rows, name, text) for name, text in request.held.items()}
    constants = {name: _constants(rows, name) for name in held}
    fixed = [name for name, text in held.items() if text in constants[name]]
    for name in fixed:
        value = constants[name][held[name]]
        rows = [row for row in rows if row.params.get(name, value) == value]
    view = sweep(rows, request.axis, held)
    if request.axis is None and all(len(series.rows) == 1 for series in view.series):
        # No line would have two points, so the schemes are set side by side at one workload.
        view = sweep(rows, next(iter(fixed), view.axis), held)
    for name, text in held.items():
        selector = view.selectors.get(name)
        if name in fixed:
            is_met = any(name in row.params for row in view.rows)
        else:
            is_met = selector is not None and selector.chosen.text == text
        if not is_met:
            shares = [each.text for each in selector.settings if each.of] if selector else []
            raise UsageError(
                f"{operation} was not measured at {format_params(request.held)}",
                f"The file has {name} at: {', '.join([*shares, *constants[name]])}.",
            )
    return view


def _constants(rows: list[Row], name: str) -> dict[str, Value]:
    return {format_parameter(value, _kind(rows, name)): value for value in values_of(rows, name)}


def _kind(rows: list[Row], name: str) -> str | None:
    declared = (row.card.parameter(name).kind for row in rows if name in row.params)
    return next(declared, None)


def _spelt(rows: list[Row], name: str, text: str) -> str:
    return spelt_value(text, _kind(rows, name), _constants(rows, name))
