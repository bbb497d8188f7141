"""Finds a scheme's rows for one case: measured if the file has them, and otherwise predicted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

from runner.catalog.receiver import DEVICE
from runner.jobs import Params
from runner.prediction import (
    Quantities,
    Scaling,
    TooLittleData,
    host_prices,
    predict_from,
    rows_along,
)
from runner.recommendation.case_rows import CaseRows, case_in, settings_of
from runner.recommendation.stated import Limits
from runner.recommendation.steps import Step
from runner.results import FAILURES, Card, Results, Row, Selection, devices

_Variant = tuple[str, str | None, frozenset[tuple[str, object]]]

_NONE = CaseRows([])
_ALL: Quantities = ()
_FEW_PLACES = 40


@dataclass(frozen=True)
class Sheet:
    """The rows of one case, all from one build on one host."""

    rows: list[Row] = field(default_factory=list)
    on_device: list[Row] = field(default_factory=list)
    failure: Row | None = None

    def rows_of(self, step: Step) -> list[Row]:
        """Those that have a value."""
        return self._by_quantity.get((step.on_device, step.operation, step.metric), [])

    @cached_property
    def _by_quantity(self) -> dict[tuple[bool, str, str], list[Row]]:
        found = defaultdict(list)
        for on_device, rows in ((False, self.rows), (True, self.on_device)):
            for row in rows:
                if row.value is not None:
                    found[on_device, row.operation, row.metric].append(row)
        return found


def _variant(card: Card, curve: str | None, params: Params) -> _Variant:
    return card.name, curve, frozenset(card.options_in(params).items() if card.options else ())


class Evidence:
    def __init__(
        self,
        results: Results,
        cards: Sequence[Card],
        steps: Iterable[Step],
        run: int | None,
        profiles: Mapping[str, devices.Profile],
        limits: Limits,
    ) -> None:
        self._results, self._profiles = results, profiles
        schemes = [card.name for card in cards]
        self._selection = Selection(run, schemes=schemes, statuses=["ok"], latest=True)
        self._prices = cache(partial(host_prices, results))
        # Counts are most of a file, and only predictions need them.
        steps = [step for step in steps if not step.on_device]
        self._asked = frozenset((step.operation, step.metric) for step in steps)
        shown = (name for card in cards for name in card.headline if name in card.operations)
        self._rows = self._read(
            replace(
                self._selection,
                operations={*shown, *(step.operation for step in steps)},
                metrics={"time", *(step.metric for step in steps)},
            )
        )
        operations = {step.operation for step in steps}
        self._skips = self._read(
            replace(self._selection, statuses=["skipped"], operations=operations)
        )
        self._failures = self._read(replace(self._selection, statuses=FAILURES))
        then = cache(lambda run: Limits.of(results.run(run).specs))
        self._counts = lambda failure: not limits.may_mend(failure, then(failure.run))
        self._hosts: dict[int, set[str]] = defaultdict(set)
        self._quantities: set[tuple[str, str]] = set()
        for (scheme, *_), own in self._rows.items():
            for host in {row.host_id for row in own.rows}:
                self._hosts[host].add(scheme)
            self._quantities |= {(row.operation, row.metric) for row in own.rows}
        self._variants = defaultdict(list)
        for (scheme, curve, _), own in {**self._rows, **self._failures}.items():
            self._variants[scheme].append((curve, own.rows[0].params))

    def variants(self, card: Card) -> list[tuple[str | None, Params]]:
        """The curves and options with which it was run."""
        return [(curve, card.options_in(params)) for curve, params in self._variants[card.name]]

    def measured(self, card: Card, curve: str | None, options: Params) -> list[Params]:
        """The different parameters at which it has rows."""
        return self._rows.get(_variant(card, curve, options), _NONE).settings

    def is_reported(self, operation: str, metric: str) -> bool:
        """By some scheme. It must be one of the steps."""
        return (operation, metric) in self._quantities

    def may_have(self, card: Card, curve: str | None, options: Params, step: Step) -> bool:
        """Whether it has that figure or skipped it for some workload, or was never asked."""
        variant = _variant(card, curve, options)
        rows = self._rows.get(variant, _NONE).rows
        if any((row.operation, row.metric) == (step.operation, step.metric) for row in rows):
            return True
        if any(row.operation == step.operation for row in self._skips.get(variant, _NONE).rows):
            return True
        cases = (c for run in {row.run for row in rows} for c in self._results.cases(run, ["ok"]))
        return not any(
            _variant(case.card, case.curve, case.params) == variant
            and case.params.keys() >= set(card.depends_on(step.operation))
            for case in cases
        )

    def why_skipped(
        self, card: Card, curve: str | None, options: Params, step: Step, sheet: Sheet, at: Params
    ) -> str | None:
        stored = self._skips.get(_variant(card, curve, options), _NONE).around(at)
        own = [row for row in stored if settings_of(row).items() <= at.items()]
        rows = sheet.on_device if step.on_device else own
        return next((r.reason for r in rows if r.operation == step.operation and r.reason), None)

    def metrics(self, operation: str) -> set[str]:
        rows = self._results.stored_rows(replace(self._selection, operations=[operation]))
        return {row.metric for row in rows}

    def sheet(self, card: Card, curve: str | None, workload: Params, steps: list[Step]) -> Sheet:
        """`workload` includes the options. The card's own source counts first, then the latest."""
        params = {name: v for name, v in workload.items() if name in card.parameters}
        device = params.pop(DEVICE, None)
        variant = _variant(card, curve, params)
        failures = list(filter(self._counts, self._failures.get(variant, _NONE).rows))
        passed = self._rows.get(variant, _NONE)
        near = passed.around(params)
        latest = sorted([*near, *failures], key=lambda row: -row.run)
        sources = dict.fromkeys(row.card.source_hash for row in latest)
        for source in sorted(sources, key=lambda each: each != card.source_hash):
            failed = _of_source(failures, source)
            if failed and (
                failure := _standing_failure(failed, passed, Scaling.through(card, params))
            ):
                return Sheet(failure=failure)
            pool = self._whole_case(card, variant, params) + near if device else near
            rows = self._measured_case(_of_source(pool, source), params, steps)
            # A device needs the counts, and a scheme with none of those asked may have others.
            for only in [_ALL] if device else [self._asked, _ALL]:
                rows = rows or self._predicted_case(card, curve, source, params, only)
            if rows:
                return Sheet(rows, self._on_device(card, rows, str(device)) if device else [])
        return Sheet()

    def _whole_case(self, card: Card, variant: _Variant, params: Params) -> list[Row]:
        """With every operation and metric. A short sweep is read at once, for all its cases."""
        selection = replace(self._selection, schemes=[card.name])
        places = {place.key: place.params for _, place in self._results.places(selection)}
        if len(places) > _FEW_PLACES:
            held = [
                key
                for key, at in places.items()
                if all(params.get(name) == at[name] for name in at if name in card.parameters)
            ]
            if not held:
                return []
            selection = replace(selection, params=held)
        return self._read(selection).get(variant, _NONE).around(params)

    def _measured_case(self, rows: list[Row], params: Params, steps: list[Step]) -> list[Row]:
        """From the build that has most of `steps`, on the host that has the most schemes."""
        builds: dict[tuple[int, str], list[Row]] = defaultdict(list)
        for row in sorted(rows, key=lambda row: row.run):
            builds[row.host_id, row.card.fingerprint].append(row)

        def merit(case: list[Row]) -> tuple[int, int, int]:
            held = {(row.operation, row.metric) for row in case}
            found = sum((step.operation, step.metric) in held for step in steps)
            return found, len(self._hosts[case[0].host_id]), max(row.run for row in case)

        cases = [case for build in builds.values() if (case := case_in(build, params))]
        return max(cases, key=merit) if len(cases) > 1 else next(iter(cases), [])

    def _predicted_case(
        self, card: Card, curve: str | None, source: str, params: Params, only: Quantities
    ) -> list[Row]:
        run = self._selection.run

        def predict() -> list[Row]:
            scaling = Scaling.through(card, params)
            rows = rows_along(self._results, scaling, curve, source, run)
            with suppress(TooLittleData):
                return predict_from(
                    rows, scaling, lambda host: self._prices(host, curve), only
                ).rows
            return []

        key = "prediction", run, card, curve, source, frozenset(params.items()), frozenset(only)
        return self._results.remembered(key, predict)

    def _on_device(self, card: Card, rows: list[Row], device: str) -> list[Row]:
        current = card.changed(
            source_hash=rows[0].card.source_hash, fingerprint=rows[0].card.fingerprint
        )
        needed = devices.needed_operations([card])
        rows = [replace(row, card=current) for row in rows if row.operation in needed]
        found = list(devices.predict(rows, {device: self._profiles[device]}))
        if rows and not any("no_precomputation" in row.flags for row in found):
            found += devices.predict_preparations(rows, device, self._profiles[device])
        return found

    def _read(self, selection: Selection) -> dict[_Variant, CaseRows]:
        return self._results.remembered(("variants", selection.key), lambda: self._group(selection))

    def _group(self, selection: Selection) -> dict[_Variant, CaseRows]:
        found = defaultdict(list)
        for row in self._results.stored_rows(selection):
            if row.value is not None or row.status != "ok":
                found[_variant(row.card, row.curve, row.params)].append(row)
        return {variant: CaseRows(rows) for variant, rows in found.items()}


def _of_source(rows: list[Row], source: str) -> list[Row]:
    return [row for row in rows if row.card.source_hash == source]


def _standing_failure(failures: list[Row], passed: CaseRows, scaling: Scaling) -> Row | None:
    """A wrong result counts at any size. Another failure counts from its own size upwards."""
    source = failures[0].card.source_hash

    def has_passed(params: Params, after: int = 0) -> bool:
        rows = _of_source(passed.around(params), source)
        return any(row.run > after for row in _widest(case_in(rows, params)))

    for failure in sorted(failures, key=lambda row: row.status != "wrong"):
        if failure.status == "wrong":
            return failure
        size = scaling.position(settings_of(failure))
        if size is None or size > scaling.size:
            continue
        # As after a timeout, and a later run with a longer limit.
        is_mended = has_passed(failure.params, failure.run)
        if not is_mended and not (size < scaling.size and has_passed(scaling.target)):
            return failure
    return None


def _widest(case: list[Row]) -> list[Row]:
    """Those that the case shares with no other."""
    widths = [len(settings_of(row)) for row in case]
    return [row for row, width in zip(case, widths, strict=True) if width == max(widths)]
