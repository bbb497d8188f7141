"""Queries over a results file, whose answers are plain tuples."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, Select, func, select

from db import files
from db.errors import MalformedError, StoreError
from db.models import Base, Card, Case, Commit, Host, Measurement, Round, Run, RunCase, Samples
from db.reading.decoding import Decoder, read_json
from db.reading.selection import (
    CaseHead,
    CaseIndex,
    ParamsKey,
    Selection,
    among,
    as_text,
    fetch,
    unindexed,
)
from db.reading.snapshot import snapshot_of
from db.sampling import REFERENCE_LOOP, Origin

_MOST_BY_INDEX = 0.5  # of a file's cases. For more, one pass over the table is quicker.
_OF_READINGS = {"ok", "skipped"}  # any other status of a row is that of its whole case

_M = Measurement
# Fetching costs by the column, and a file has few different values of these.
_SUMMARY = func.json_array(
    *(_M.operation, _M.metric, _M.unit, _M.exact, _M.samples, _M.rounds),
    *(_M.flags, _M.status, _M.reason, _M.origin),
)
_OF_A_ROW = _M.case_id, _M.params, _SUMMARY, _M.value, _M.ci_low, _M.ci_high, _M.by_round

Made = TypeVar("Made")


class Place(NamedTuple):
    """Parameters at which a case holds rows."""

    case: CaseHead
    params: dict[str, Any]
    key: ParamsKey


class StoredHost(NamedTuple):
    id: int
    name: str
    facts: dict[str, Any]


class StoredRun(NamedTuple):
    id: int
    state: str
    started_at: datetime
    updated_at: datetime
    experiment: str | None
    description: str
    command: list[str]
    specs: list[dict[str, Any]]
    environment: dict[str, Any]
    planned_cases: int
    driver_machine: str
    driver_pid: int
    driver_started: float
    host: StoredHost


class StoredCommit(NamedTuple):
    run_id: int
    scheme: str
    hash: str
    dirty: bool
    committed_at: datetime
    subject: str


class Resumable(NamedTuple):
    id: int
    complete: bool
    reports: dict[str, Any]


class StoredCard(NamedTuple):
    scheme: str
    family: str
    source_hash: str
    fingerprint: str
    snapshot: str  # JSON


class StoredRound(NamedTuple):
    batch: int
    per_call: list[float]
    reference_loop: float | None  # as its process began


class Raw(NamedTuple):
    """What a measurement rests on."""

    case_id: int
    seed: int | None  # a skipped case has none
    rounds: dict[int, StoredRound]  # by number; empty for an exact value


class StoredCase(NamedTuple):
    card_id: int
    curve: str | None
    params: dict[str, Any]
    status: str
    reason: str | None
    failed_operation: str | None


def _columns(model: type[Base], names: tuple[str, ...]) -> list[Any]:
    return [getattr(model, name) for name in names]


class Reader:
    def __init__(self, link: Connection, state: Hashable | None = None) -> None:
        self._link = link
        self._decoder = Decoder()
        self.state = state  # equal only for readers that see the same; None if that is unknown

    def runs(self) -> list[StoredRun]:
        own, hosts = _columns(Run, StoredRun._fields[:-1]), self.hosts()
        found = self._link.execute(select(*own, Run.host_id).order_by(Run.id)).all()
        if any(run.host_id not in hosts for run in found):
            raise MalformedError("a run's host is missing")
        return [StoredRun._make((*run, hosts[host])) for *run, host in found]

    def commits(self) -> dict[int, list[StoredCommit]]:
        """By run."""
        query = select(*_columns(Commit, StoredCommit._fields)).order_by(Commit.scheme)
        found = defaultdict(list)
        try:
            for commit in self._link.execute(query):
                found[commit.run_id].append(StoredCommit(*commit))
        except (ValueError, TypeError):
            raise MalformedError("a commit's date cannot be read") from None
        return found

    def hosts(self) -> dict[int, StoredHost]:
        found = self._link.execute(select(*_columns(Host, StoredHost._fields)))
        return {host.id: StoredHost(*host) for host in found}

    def cards(self) -> dict[int, StoredCard]:
        """Oldest first."""
        query = select(Card.id, *_columns(Card, StoredCard._fields))
        return {row[0]: StoredCard(*row[1:]) for row in self._fetch(query.order_by(Card.id))}

    def case_counts(self) -> dict[int, Counter[tuple[int, str, bool]]]:
        """For each run, its cases by card, status and whether they are complete."""
        keys = (RunCase.run_id, Case.card_id, Case.status, Case.complete)
        query = select(*keys, func.count()).join_from(RunCase, Case).group_by(*keys)
        counts: dict[int, Counter[tuple[int, str, bool]]] = defaultdict(Counter)
        for run, card, status, complete, count in self._link.execute(query):
            counts[run][card, status, complete] = count
        return counts

    def cases(self, run: int, statuses: Collection[str]) -> list[StoredCase]:
        first = Case.card_id, Case.curve, as_text(Case.params)
        query = (
            select(*first, Case.status, Case.reason, Case.failed_operation)
            .join_from(Case, RunCase)
            .where(RunCase.run_id == run, Case.status.in_(statuses))
            .order_by(RunCase.position)
        )
        return [
            StoredCase(card, curve, self._decoder.params(params), *outcome)
            for card, curve, params, *outcome in self._fetch(query)
        ]

    def resumable_cases(self, resume_key: str, status: str) -> list[Resumable]:
        """Complete ones first, and then the newest."""
        query = (
            select(*_columns(Case, Resumable._fields))
            .where(Case.resume_key == resume_key, Case.status == status)
            .order_by(Case.complete.desc(), Case.id.desc())
        )
        return [Resumable(*case) for case in self._link.execute(query)]

    def round_numbers(self, case_id: int) -> set[int]:
        return set(self._link.scalars(select(Round.number).where(Round.case_id == case_id)))

    def measurements(
        self,
        selection: Selection,
        maker: Callable[[CaseHead], Callable[..., Made]],
        offset: int = 0,
        limit: int | None = None,
    ) -> list[Made]:
        """`maker` gives a function for each case, which takes a measurement's columns.

        These are params, operation, metric, unit, exact, value, ci_low, ci_high, samples, rounds,
        flags, status, reason, origin, and its case's profiles and id, and by_round.
        """
        query = self._select(selection, *_OF_A_ROW).order_by(Measurement.id)
        found = self._fetch(query.offset(offset or None).limit(limit))
        heads = self._cases.heads
        makers = {c: (maker(heads[c]), heads[c].profiles) for c in {row[0] for row in found}}
        params_in, summary_in = self._decoder.params, self._decoder.summary
        return [
            make(params_in(params), *before, value, low, high, *after, profiles, case, by_round)
            for case, params, text, value, low, high, by_round in found
            for (make, profiles), (before, after) in ((makers[case], summary_in(text)),)
        ]

    def case_heads(self) -> Mapping[int, CaseHead]:
        return self._cases.heads

    def places(self, selection: Selection) -> list[Place]:
        """Of the selected cases, whatever the operation, the metric and the status."""
        heads, params_in = self._cases.heads, self._decoder.params
        found = self._cases.places(selection)
        return [Place(heads[case], params_in(text), key) for case, text, key in found]

    def raw(self, selection: Selection) -> list[Raw]:
        """In the order of `measurements`."""
        origins = self.origins
        query = self._select(selection, Measurement.id, Measurement.case_id)
        found = {
            key: Raw(case, origins[case].seed, {})
            for key, case in self._fetch(query.order_by(Measurement.id))
        }
        columns = (Samples.round, Samples.batch, Samples.per_call, Round.reference_loop)
        query = (
            self._select(selection, Measurement.id, *columns)
            .join(Samples, Samples.measurement_id == Measurement.id)
            .join(Round, (Round.case_id == Measurement.case_id) & (Round.number == Samples.round))
            .where(~Measurement.exact)
        )
        for key, number, batch, per_call, loop in self._fetch(query):
            found[key].rounds[number] = StoredRound(batch, from_json(per_call), loop)
        return list(found.values())

    def count(self, selection: Selection) -> int:
        return int(self._link.scalar(self._select(selection, func.count())) or 0)

    @cached_property
    def metrics(self) -> set[str]:
        """Of the whole file."""
        # From one to the next in the index, where DISTINCT would pass over every row.
        lowest = select(func.min(Measurement.metric).label("name"))
        seen = lowest.cte(recursive=True)
        following = lowest.where(Measurement.metric > seen.c.name).scalar_subquery()
        seen = seen.union_all(select(following).where(seen.c.name.is_not(None)))
        return {name for (name,) in self._fetch(select(seen))} - {REFERENCE_LOOP, None}

    def quantities(self, selection: Selection) -> list[tuple[int, str, str]]:
        """The card, operation and metric of all that has a value."""
        query = self._select(selection, Case.card_id, Measurement.operation, Measurement.metric)
        return self._fetch(query.join(Case).where(Measurement.value.is_not(None)).distinct())

    def curves(self, run: int | None) -> list[tuple[int, str]]:
        """The card and curve of the cases that succeeded."""
        heads, chosen = self._cases.heads, self._cases.chosen(Selection(run))
        found = (heads[case] for case in (heads if chosen is None else chosen))
        return list({(h.card_id, h.curve): 0 for h in found if h.curve and h.status == "ok"})

    def runs_with(self, selection: Selection) -> set[int]:
        """The runs that began or kept a case with such a measurement."""
        found = self._fetch(self._select(selection, Measurement.case_id).distinct())
        return self._cases.runs_of(case for (case,) in found)

    def runs_among(self, selection: Selection) -> set[int]:
        """The runs that began or kept a selected case, whatever its rows."""
        chosen = self._cases.chosen(selection)
        return self._cases.runs_of(self._cases.heads if chosen is None else chosen)

    @cached_property
    def _cases(self) -> CaseIndex:
        return CaseIndex(self._link, self._decoder)

    @cached_property
    def origins(self) -> dict[int, Origin]:
        seeds = self._fetch(select(Case.id, func.json_extract(Case.settings, "$.seed")))
        found = {key: Origin(seed, {}) for key, seed in seeds}
        rounds = select(Round.case_id, Round.number, Round.reference_loop)
        for key, number, loop in self._fetch(rounds):
            found[key].first_loops[number] = loop
        return found

    def _fetch(self, query: "Select[*tuple[Any, ...]]") -> list[Any]:
        return fetch(self._link, query)

    def _select(self, selection: Selection, *columns: Any) -> "Select[*tuple[Any, ...]]":
        query: Select[*tuple[Any, ...]] = select(*columns).select_from(Measurement)
        metric: ColumnElement[str] = Measurement.metric.expression
        cases = self._cases.chosen(selection)
        if selection.params:
            places = self._cases.places(selection)
            cases = sorted({place.case_id for place in places})
            query = query.where(among(as_text(Measurement.params), {each.text for each in places}))
        if selection.statuses and _OF_READINGS.isdisjoint(selection.statuses):
            heads = self._cases.heads
            cases = [c for c in (heads if cases is None else cases) if heads[c].status != "ok"]
        is_most = cases is None or len(cases) > _MOST_BY_INDEX * len(self._cases.heads)
        if not is_most:
            # SQLite would walk the index of metrics through every other scheme and run.
            metric = unindexed(Measurement.metric)
        # The index leads with the metric, and serves an operation only if each is named.
        implied = self.metrics if is_most and selection.operations else ()
        for column, accepted in (
            (metric, selection.metrics or implied),
            (Measurement.operation, selection.operations),
            (Measurement.status, selection.statuses),
        ):
            if accepted:
                query = query.where(column.in_(accepted))
        if cases is not None and len(cases) < len(self._cases.heads):
            case_id = unindexed(Measurement.case_id) if is_most else Measurement.case_id
            query = query.where(among(case_id, cases))
        if not selection.metrics:
            query = query.where(Measurement.metric != REFERENCE_LOOP)
        if selection.run in self._cases.resumed_runs:
            # A kept case and a new one may both report the setup that they share.
            newest = (
                query.with_only_columns(func.max(Measurement.id))
                .join(Case)
                .join(Card)
                .group_by(Card.scheme, Case.curve)
                .group_by(Measurement.operation, Measurement.metric, Measurement.params)
            )
            query = query.where(Measurement.id.in_(newest.correlate(None)))
        return query


@contextmanager
def read(path: files.StorePath) -> Iterator[Reader]:
    """One consistent view of a file. A missing or empty file reads as one with no runs."""
    file = files.locate(path)
    try:
        with snapshot_of(file) as snapshot, snapshot.connect(cache(read_json)) as link:
            yield Reader(link, snapshot.state)
    except MalformedError as error:
        raise StoreError(
            f"{file} is malformed: {error}\n  Copy it again, or name another file."
        ) from error
