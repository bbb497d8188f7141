"""Which measurements to read, and the cases that hold them."""

import json
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Text,
    bindparam,
    func,
    select,
    text,
    type_coerce,
)
from sqlalchemy.sql.expression import UnaryExpression
from sqlalchemy.sql.operators import custom_op

from db.models import Card, Case, Measurement, Run, RunCase
from db.reading.decoding import Decoder

ParamsKey: TypeAlias = frozenset[tuple[str, Any]]

_EACH_LISTED = text("(SELECT value FROM json_each(:listed))")  # as text, it is quick to build


@dataclass(frozen=True)
class Selection:
    """An empty field accepts everything."""

    run: int | None = None
    families: Collection[str] = ()
    schemes: Collection[str] = ()
    curves: Collection[str] = ()
    operations: Collection[str] = ()
    metrics: Collection[str] = ()
    statuses: Collection[str] = ()
    params: Collection[ParamsKey] = ()  # each is all of a row's parameters
    latest: bool = False  # without the cases that a later run measured again in the same way
    cases: Collection[int] = ()

    @property
    def key(self) -> Hashable:
        """Equal for selections that accept the same."""
        lists = (self.families, self.schemes, self.curves, self.operations, self.metrics)
        others = (self.statuses, self.params, self.cases)
        return self.run, self.latest, *map(frozenset, (*lists, *others))


class CaseHead(NamedTuple):
    run_id: int  # which began it
    host_id: int
    card_id: int
    curve: str | None
    status: str
    profiles: dict[str, Any] | None


class StoredPlace(NamedTuple):
    """Parameters at which a case holds rows."""

    case_id: int
    text: str  # as they are stored
    key: ParamsKey


def among(column: Any, values: Iterable[int | str]) -> ColumnElement[bool]:
    """`IN` with one bound parameter, so that a list has no limit and its query compiles once."""
    listed = bindparam("listed", json.dumps(list(values)), Text, unique=True)
    found: ColumnElement[bool] = column.bool_op("IN")(_EACH_LISTED.bindparams(listed))
    return found


def unindexed(column: Any) -> ColumnElement[Any]:
    """SQLite uses no index for `+column`."""
    return UnaryExpression(column.expression, operator=custom_op("+"), type_=column.type)


def as_text(column: Any) -> ColumnElement[str]:
    return type_coerce(column, Text)


def fetch(link: Connection, query: "Select[*tuple[Any, ...]]") -> list[Any]:
    """Straight from the driver, since SQLAlchemy's conversions would take most of the time."""
    with closing(link.execute(query)) as result:
        return list(result.cursor.fetchall())


class CaseIndex:
    """A file has far fewer cases than measurements, so a selection is first narrowed to cases."""

    def __init__(self, link: Connection, decoder: Decoder) -> None:
        self._link = link
        self._decoder = decoder
        self._places: dict[int, list[StoredPlace]] = {}  # by case

    @cached_property
    def heads(self) -> dict[int, CaseHead]:
        own = (getattr(Case, name) for name in CaseHead._fields[:-1])
        query = select(Case.id, *own, Case.settings["profiles"]).order_by(Case.id)
        found = self._link.execute(query).all()
        return {case: CaseHead._make((*head, profiles or None)) for case, *head, profiles in found}

    def chosen(self, selection: Selection) -> list[int] | None:
        """In order. None is every case."""
        heads, found = self.heads, None
        if selection.schemes or selection.families:
            schemes, families = set(selection.schemes), set(selection.families)
            found = {
                case
                for (scheme, family), cases in self._by_scheme.items()
                if (not schemes or scheme in schemes) and (not families or family in families)
                for case in cases
            }
        if selection.run is not None:
            members = self._by_run.get(selection.run, set())
            found = members if found is None else found & members
        elif selection.latest and self._repeated:
            found = (heads.keys() if found is None else found) - self._repeated
        if selection.cases:
            found = (heads.keys() if found is None else found) & set(selection.cases)
        if selection.curves:
            found = {
                case
                for case in (heads if found is None else found)
                if heads[case].curve in selection.curves
            }
        return None if found is None else sorted(found)

    def places(self, selection: Selection) -> list[StoredPlace]:
        """Of the selected cases, whatever the operation, the metric and the status."""
        chosen = self.chosen(selection)
        cases = list(self.heads) if chosen is None else chosen
        if unread := [case for case in cases if case not in self._places]:
            self._places |= {case: [] for case in unread}
            query = select(Measurement.case_id, as_text(Measurement.params)).distinct()
            key_of = self._decoder.params_key
            for case, params in fetch(self._link, query.where(among(Measurement.case_id, unread))):
                self._places[case].append(StoredPlace(case, params, key_of(params)))
        found = (place for case in cases for place in self._places[case])
        wanted = set(selection.params)
        return [place for place in found if not wanted or place.key in wanted]

    def runs_of(self, cases: Iterable[int]) -> set[int]:
        """Those that began or kept one of them."""
        wanted = set(cases)
        return {run for run, members in self._by_run.items() if not wanted.isdisjoint(members)}

    @cached_property
    def resumed_runs(self) -> set[int]:
        by_run, heads = self._by_run.items(), self.heads
        return {run for run, cases in by_run if any(heads[case].run_id != run for case in cases)}

    @cached_property
    def _by_run(self) -> dict[int, set[int]]:
        found = defaultdict(set)
        for run, case in fetch(self._link, select(RunCase.run_id, RunCase.case_id)):
            found[run].add(case)
        return dict(found)

    @cached_property
    def _by_scheme(self) -> dict[tuple[str, str], list[int]]:
        cards = self._link.execute(select(Card.id, Card.scheme, Card.family))
        names = {card: (scheme, family) for card, scheme, family in cards}
        found = defaultdict(list)
        for case, head in self.heads.items():
            found[names[head.card_id]].append(case)
        return dict(found)

    @cached_property
    def _repeated(self) -> set[int]:
        """A repeat may differ in its seed and effort, and in nothing that a row shows."""
        if len({head.run_id for head in self.heads.values()}) < 2:
            return set()
        devices = select(Run.id, as_text(func.json_extract(Run.environment, "$.devices")))
        devices_of = {row[0]: row[1] for row in self._link.execute(devices)}
        settings = func.json_remove(Case.settings, "$.seed", "$.effort")
        query = select(Case.id, *map(as_text, (Case.params, Case.reports, settings)))
        repeats = defaultdict(list)
        for case, *stated in fetch(self._link, query):
            run, *build, _ = self.heads[case]
            repeats[devices_of.get(run), *build, *stated].append((run, case))
        return {
            case
            for members in repeats.values()
            for last in [max(members)[0]]
            for run, case in members
            if run < last
        }
