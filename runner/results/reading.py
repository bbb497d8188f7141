"""The one way into a results file for all that shows it."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Any, Literal

from db.errors import MalformedError
from db.files import StorePath, locate
from db.reading import CaseHead, Place, Raw, Reader, Selection, StoredCard, read, read_json
from db.sampling import Origin
from runner.catalog.cards import Card
from runner.errors import NotFound
from runner.inputs.text import quotation
from runner.metrics import DEVICE_METRICS
from runner.results import devices
from runner.results.derived import derive
from runner.results.memo import Answer, memo_for
from runner.results.pools import pool_hosts
from runner.results.rows import Row, export_row
from runner.results.runs import CaseInfo, RunInfo, current_state, read_commits
from runner.results.schemas import RunShape, checking

__all__ = ["FIRST_COMMAND", "Place", "Results", "Selection", "export_rows", "open_results"]

FIRST_COMMAND = "pairbench +experiment=video_streaming"


class Results:
    def __init__(self, path: StorePath, reader: Reader) -> None:
        self.path = path
        self._reader = reader
        self._memo = memo_for(reader.state)

    @cached_property
    def runs(self) -> list[RunInfo]:
        """Oldest first."""
        counts, commits = self._reader.case_counts(), self._reader.commits()
        runs = []
        for run in self._reader.runs():
            cases = counts[run.id]
            statuses: Counter[str] = Counter()
            for (_, status, _), count in cases.items():
                statuses[status] += count
            with checking(f"run {run.id}"):
                RunShape.model_validate(run._asdict())
                info = RunInfo.of(
                    run,
                    state=current_state(run),
                    started_at=run.started_at.replace(tzinfo=UTC),
                    seconds=(run.updated_at - run.started_at).total_seconds(),
                    host=run.host.facts,
                    schemes=sorted({self._cards[card].name for card, _, _ in cases}),
                    commits=read_commits(commits[run.id]),
                    complete_cases=sum(n for (_, _, complete), n in cases.items() if complete),
                    cases=dict(sorted(statuses.items(), key=lambda item: item[0] != "ok")),
                )
            runs.append(info)
        return runs

    def require_file(self) -> None:
        if not locate(self.path).exists():
            raise NotFound(
                f"there is no results file {self.path}",
                f"Name one with --db, or measure something first: {FIRST_COMMAND}",
            )

    def run(self, run_id: int | str | None = None) -> RunInfo:
        """That run, or else the latest."""
        self.require_file()
        if not self.runs:
            raise NotFound(f"{self.path} holds no run", f"Start one: {FIRST_COMMAND}")
        for run in reversed(self.runs):
            if run_id in (None, run.id, str(run.id)):
                return run
        raise NotFound(
            f"{self.path} has no run {run_id}",
            f"Its latest is run {self.runs[-1].id}; `pairbench runs` lists them all.",
        )

    def cards(self) -> dict[str, Card]:
        """The newest stored card of each scheme."""
        return {card.name: card for card in self._cards.values()}

    def card_versions(self) -> list[Card]:
        """Every stored card, oldest first."""
        return list(self._cards.values())

    def curves(self, run_id: int | None) -> dict[str, set[str]]:
        """For each family, those on which a case succeeded."""
        found: dict[str, set[str]] = {}
        for card_id, curve in self._reader.curves(run_id):
            found.setdefault(self._cards[card_id].family, set()).add(curve)
        return found

    def runs_with(self, selection: Selection) -> set[int]:
        """The ids of those that hold such a stored row."""
        return self._reader.runs_with(selection)

    def cases(self, run_id: int, statuses: Collection[str]) -> list[CaseInfo]:
        question = "cases", run_id, frozenset(statuses)
        return list(self._memo.get(question, lambda: self._read_cases(run_id, statuses)))

    def _read_cases(self, run_id: int, statuses: Collection[str]) -> list[CaseInfo]:
        return [
            CaseInfo(
                self._cards[case.card_id],
                case.curve,
                case.params,
                case.status,
                case.reason,
                case.failed_operation,
            )
            for case in self._reader.cases(run_id, statuses)
        ]

    def rows(self, selection: Selection, offset: int = 0, limit: int | None = None) -> list[Row]:
        """The stored rows in the order in which they were first written, then computed ones."""
        rows = self.stored_rows(selection, offset, limit)
        if limit is None or len(rows) < limit:
            passed = 0 if rows or not offset else offset - self.stored_count(selection)
            end = None if limit is None else passed + limit - len(rows)
            rows += islice(self._computed(selection), passed, end)
        return rows

    def count(self, selection: Selection) -> int:
        """Of `rows`."""
        return self.stored_count(selection) + sum(1 for _ in self._computed(selection))

    def stored_count(self, selection: Selection) -> int:
        return self._memo.get(("count", selection.key), lambda: [self._reader.count(selection)])[0]

    def remembered(self, question: Hashable, find: Callable[[], Answer]) -> Answer:
        """For what follows from the file alone. It is shared, so leave it unchanged."""
        return self._memo.get(question, find)

    def raw_rows(self, selection: Selection) -> list[tuple[Row, Raw]]:
        """The stored rows, each with its seed and samples."""
        return list(zip(self.stored_rows(selection), self._reader.raw(selection), strict=True))

    @property
    def origins(self) -> Mapping[int, Origin]:
        """By case."""
        return self._reader.origins

    def predictions(self, selection: Selection) -> list[Row]:
        """The rows for the devices that a run named."""
        return list(self._device_rows(selection))

    def _device_rows(self, selection: Selection) -> Iterator[Row]:
        schemes = {
            card.name
            for card in self._cards_of(selection)
            if any(_wanted(name, selection.operations) for name in card.receiver_operations)
        }
        if not (schemes and any(_wanted(name, selection.metrics) for name in DEVICE_METRICS)):
            return
        for run in self._runs_of(replace(selection, schemes=schemes)):
            if run.environment.get("devices"):
                inputs = replace(selection, run=run.id, schemes=schemes & {*run.schemes})
                yield from (
                    row
                    for row in self._on_devices(run, inputs)
                    if _wanted(row.operation, selection.operations)
                    and _wanted(row.metric, selection.metrics)
                    and _wanted(row.status, selection.statuses)
                )

    def places(self, selection: Selection) -> list[tuple[Card, Place]]:
        """The parameters at which the selected cases hold rows, found without reading those."""

        def find() -> list[tuple[Card, Place]]:
            return [(self._cards[p.case.card_id], p) for p in self._reader.places(selection)]

        return self._memo.get(("places", selection.key), find)

    def stored_metrics(self) -> set[str]:
        return self._reader.metrics

    def some_cases(self, most: int) -> list[int]:
        """Of each host's that succeeded, at most so many, spread evenly."""
        by_host: dict[int, list[int]] = {}
        for case, head in self._reader.case_heads().items():
            if head.status == "ok":
                by_host.setdefault(self.host_pools[head.host_id], []).append(case)
        return [case for cases in by_host.values() for case in cases[:: -(-len(cases) // most)]]

    @cached_property
    def host_pools(self) -> dict[int, int]:
        """The `host_id` that each stored host's rows have: a cluster's like nodes share one."""
        facts = {host_id: host.facts for host_id, host in self._reader.hosts().items()}
        return pool_hosts(facts, [run.environment for run in self.runs])

    def quantities(self, run_id: int | None) -> dict[str, set[tuple[str, str]]]:
        """For each family, the operations and metrics that have a value."""
        found = self._memo.get(("quantities", run_id), lambda: self._find_quantities(run_id))
        return {family: set(members) for family, members in found.items()}

    def _find_quantities(self, run_id: int | None) -> dict[str, set[tuple[str, str]]]:
        by_card: dict[int, set[tuple[str, str]]] = {}
        for card_id, operation, metric in self._reader.quantities(Selection(run_id, latest=True)):
            by_card.setdefault(card_id, set()).add((operation, metric))
        by_family: dict[str, set[tuple[str, str]]] = {}
        for card_id, stored in by_card.items():
            card = self._cards[card_id]
            derived = {
                (name, "time")
                for name, parts in card.derived.items()
                if all((part, "time") in stored for part in parts)
            }
            by_family.setdefault(card.family, set()).update(stored, derived)
        for row in self.predictions(Selection(run_id, statuses=["ok"], latest=True)):
            by_family[row.card.family].add((row.operation, row.metric))
        return by_family

    @cached_property
    def _cards(self) -> dict[int, Card]:
        return {card_id: _read_card(card) for card_id, card in self._reader.cards().items()}

    @cached_property
    def _host_names(self) -> dict[int, str]:
        return {host_id: host.name for host_id, host in self._reader.hosts().items()}

    def stored_rows(
        self, selection: Selection, offset: int = 0, limit: int | None = None
    ) -> list[Row]:
        """Other readers of the file may be given the same rows, so leave them unchanged."""
        question = "rows", selection.key, offset, limit
        return list(self._memo.get(question, lambda: self._read_rows(selection, offset, limit)))

    def _read_rows(self, selection: Selection, offset: int, limit: int | None) -> list[Row]:
        hosts, pools, cards = self._host_names, self.host_pools, self._cards

        def maker(case: CaseHead) -> Callable[..., Row]:
            host = hosts[case.host_id], pools[case.host_id]
            return partial(Row, case.run_id, *host, cards[case.card_id], case.curve)

        return self._reader.measurements(selection, maker, offset, limit)

    def _computed(self, selection: Selection) -> Iterator[Row]:
        """Run by run, so that a page need not wait for those after it."""
        yield from self.derived_rows(selection)
        yield from self._device_rows(selection)

    def _cards_of(self, selection: Selection) -> list[Card]:
        return [
            card
            for card in self._cards.values()
            if _wanted(card.name, selection.schemes) and _wanted(card.family, selection.families)
        ]

    def _runs_of(self, selection: Selection) -> list[RunInfo]:
        """Those that may hold a selected row."""
        found = self._reader.runs_among(selection)
        return [run for run in self.runs if selection.run in (None, run.id) and run.id in found]

    def _on_devices(self, run: RunInfo, selection: Selection) -> list[Row]:
        needed = devices.needed_operations(self._cards_of(selection))
        inputs = replace(selection, operations=needed, metrics=(), statuses=["ok"], latest=False)

        def predict() -> list[Row]:
            rows = list(devices.predict(self.stored_rows(inputs), run.environment["devices"]))
            for row in rows:
                row.run = run.id
            return rows

        return self._memo.get(("devices", inputs.key), predict)

    def derived_rows(self, selection: Selection) -> Iterator[Row]:
        """The sums that families define."""
        sums = [
            (card.name, summands)
            for card in self._cards_of(selection)
            for name, summands in card.derived.items()
            if _wanted(name, selection.operations)
        ]
        parts = {part for _, summands in sums for part in summands}
        if not (parts and _wanted("time", selection.metrics) and _wanted("ok", selection.statuses)):
            return
        of_parts = replace(
            selection, schemes={name for name, _ in sums}, operations=parts, metrics=["time"]
        )
        every_run = selection.run is None
        yield from (
            row
            for run_id in (run.id for run in self._runs_of(of_parts))
            for row in self._sums(replace(of_parts, run=run_id), selection.operations)
            # A resumed run would repeat the sums of the cases that it kept.
            if row.run == run_id or not every_run
        )

    def _sums(self, of_parts: Selection, names: Collection[str]) -> list[Row]:
        question = "sums", of_parts.key, frozenset(names)
        return self._memo.get(question, lambda: list(derive(self.stored_rows(of_parts), names)))


@lru_cache(maxsize=1024)
def _read_card(stored: StoredCard) -> Card:
    """A card never changes, so this outlasts the writes of a run."""
    snapshot, what = read_json(stored.snapshot), f"the card of {quotation(str(stored.scheme))}"
    if not isinstance(snapshot, dict):
        raise MalformedError(f"in {what}, its content has the wrong type")
    with checking(what):
        card = Card.read(snapshot, stored.source_hash, stored.fingerprint)
    if (card.name, card.family) != (stored.scheme, stored.family):
        raise MalformedError(f"{what} names another scheme or family")
    return card


def _wanted(value: str, accepted: Collection[str]) -> bool:
    return not accepted or value in accepted


@contextmanager
def open_results(path: StorePath) -> Iterator[Results]:
    """One consistent view of a file. A missing or empty file has no runs."""
    with read(path) as reader:
        yield Results(path, reader)


def export_rows(path: StorePath, run: int | Literal["all"] | None = None) -> list[dict[str, Any]]:
    """The export rows of one run, of the latest (None), or of all."""
    with open_results(path) as results:
        results.require_file()
        selection = Selection(None if run == "all" else results.run(run).id)
        return [export_row(row) for row in results.rows(selection)]
