"""Time, energy and memory on a device, predicted from a run's counts and the device's profile."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from runner.catalog.cards import Card
from runner.catalog.receiver import DEVICE
from runner.jobs import RECEIVER_STORAGE, Params
from runner.metrics import METRICS, counted
from runner.results.preparations import preparations_for
from runner.results.pricing import Cost, PriceList, Speed, Unpriced, without_precomputation
from runner.results.rows import PREPARE, SERVES, Row
from runner.units import format_bytes

Profile = Mapping[str, Any]
_Index = dict[tuple[str, ...], dict[tuple[object, ...], list[Row]]]


@dataclass(frozen=True)
class _Task:
    """One case of what a receiver does, in terms that hold on any machine."""

    model: Row  # gives the predicted rows their scheme, operation and parameters
    counts: Counter[str]
    received: float  # bytes, as are the rest
    stored: dict[str, float]
    precomputed: float
    working: float


def predict(rows: Iterable[Row], devices: Mapping[str, Profile]) -> Iterator[Row]:
    """`rows` are those of one run."""
    builds: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        if row.value is not None and row.card.family_info.receiver:
            builds[row.card.name, row.card.fingerprint, row.host_id, row.curve].append(row)
    prices = cache(lambda name, curve: _prices(devices[name], curve))
    for build in builds.values():
        for task in _Build(build).tasks():
            for name, profile in devices.items():
                yield from _on_device(task, name, profile, prices(name, task.model.curve))


def predict_preparations(rows: list[Row], device: str, profile: Profile) -> Iterator[Row]:
    """The time and energy of each `prepare` in the rows of one case."""
    build = _Build(rows)
    for row in rows:
        if (row.operation, row.metric) == (PREPARE, "time"):
            task = _Task(row, Counter(build.counts(PREPARE, row.params)), 0, {}, 0, 0)
            predicted = _on_device(task, device, profile, _prices(profile, row.curve))
            yield from (each for each in predicted if each.metric in ("time", "energy"))


def needed_operations(cards: Iterable[Card]) -> set[str]:
    """The operations and objects whose rows `predict` reads."""
    needed = {PREPARE, RECEIVER_STORAGE}
    for card in cards:
        for operation, arriving in card.receiver_operations.items():
            needed.update(card.derived.get(operation, [operation]), arriving)
        if receiver := card.family_info.receiver:
            needed.update(receiver.stored(receiver.stores_if))
    return needed


class _Build:
    """The rows of one scheme on one curve."""

    def __init__(self, rows: list[Row]) -> None:
        self._card = rows[0].card
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            self._rows[row.operation].append(row)
        self._indexed = cache(self._index)

    def tasks(self) -> Iterator[_Task]:
        card = self._card
        for operation, arriving in card.receiver_operations.items():
            steps = card.derived.get(operation, [operation])
            prepared = preparations_for(card, [operation])
            for model in self._cases(steps):
                at = model.params
                counts: Counter[str] = Counter()
                for step in steps:
                    counts.update(self.counts(step, at))
                yield _Task(
                    replace(model, operation=operation),
                    counts,
                    sum(self._value(name, "size", at) for name in arriving),
                    self._stored(at),
                    sum(self._value(PREPARE, "memory", at | {SERVES: name}) for name in prepared),
                    max(self._value(step, "memory", at) for step in steps),
                )

    def _stored(self, at: Params) -> dict[str, float]:
        """A file without `receiver_storage` has the objects that its family lists."""
        if size := self._value(RECEIVER_STORAGE, "size", at):
            return {RECEIVER_STORAGE: size}
        receiver = self._card.family_info.receiver
        names = receiver.stored(self._card.requirements) if receiver else []
        return {name: self._value(name, "size", at) for name in names}

    def _cases(self, steps: list[str]) -> list[Row]:
        """The times of the step that depends on the most, where all steps were measured."""
        timed = [[row for row in self._rows[step] if row.metric == "time"] for step in steps]
        widest = max(timed, key=lambda rows: max((len(row.params) for row in rows), default=0))
        return [row for row in widest if all(self._value(s, "time", row.params) for s in steps)]

    def _matching(self, operation: str, at: Params) -> list[Row]:
        """An object may depend on more than the operation does. Then its largest value counts."""
        return [
            row
            for shared, rows in self._indexed(operation, frozenset(at)).items()
            for row in rows.get(tuple(at[name] for name in shared), ())
        ]

    def _index(self, operation: str, given: frozenset[str]) -> _Index:
        """The rows that set the same options as `given`, by their values for its names."""
        options = self._card.options.keys()
        index: _Index = defaultdict(lambda: defaultdict(list))
        for row in self._rows[operation]:
            if options & row.params.keys() == options & given:
                shared = tuple(name for name in row.params if name in given)
                index[shared][tuple(row.params[name] for name in shared)].append(row)
        return index

    def _value(self, operation: str, metric: str, at: Params) -> float:
        found = (row.value or 0 for row in self._matching(operation, at) if row.metric == metric)
        return max(found, default=0)

    def counts(self, operation: str, at: Params) -> dict[str, int]:
        return {
            primitive: int(row.value or 0)
            for row in self._matching(operation, at)
            if (primitive := counted(row.metric))
        }


def _prices(profile: Profile, curve: str | None) -> PriceList:
    known = profile["speeds"].get("", {}) | profile["speeds"].get(curve, {})
    return PriceList({name: Speed(each["times"], each["assumed"]) for name, each in known.items()})


def _on_device(task: _Task, device: str, profile: Profile, prices: PriceList) -> Iterator[Row]:
    def row(metric: str, value: float | None, flags: list[str], unit: str = "") -> Row:
        return replace(
            task.model,
            params=task.model.params | {DEVICE: device},
            ci_low=None,
            ci_high=None,
            samples=0,
            rounds=0,
            exact=False,
            metric=metric,
            unit=unit or METRICS[metric].unit,
            value=value,
            flags=flags,
            origin="predicted",
            by_round=None,
        )

    def assumed(*guesses: bool) -> list[str]:
        return ["assumed"] if any(guesses) else []

    capacity = profile["memory"]["value"]
    needed = sum(task.stored.values()) + task.received + task.working
    counts, flags = task.counts, []
    if needed + task.precomputed <= capacity:
        needed += task.precomputed
    elif task.precomputed:
        flags.append("no_precomputation")
    if needed <= capacity:
        yield row("memory", needed, flags)
    else:
        reason = _describe_overflow(task, needed, device, capacity)
        yield replace(row("memory", None, []), status="out_of_memory", reason=reason)
        flags.append("does_not_fit")

    try:
        lean = "no_precomputation" in flags
        work = prices.price(without_precomputation(counts) if lean else counts)
    except Unpriced as missing:
        where = f" on {task.model.curve}" if task.model.curve else ""
        reason = f"the device {device} has no time for {missing}{where}"
        yield replace(row("time", None, []), status="skipped", reason=reason)
        return
    power, link, link_power = (profile[name] for name in ("power", "link", "link_power"))
    waiting = Cost(task.received / link["value"], link["assumed"]) if task.received else Cost()
    time = work + waiting
    yield row("time", time.seconds, flags + assumed(time.assumed))

    energy = work.seconds * power["value"] + waiting.seconds * link_power["value"]
    flags = flags + assumed(
        time.assumed, power["assumed"], bool(task.received) and link_power["assumed"]
    )
    yield row("energy", energy, flags)
    if energy:
        size = task.model.params.get("message_size")
        done, unit = (8 * size, "bit/J") if isinstance(size, int) else (1, "op/J")
        yield row("energy_efficiency", done / energy, flags, unit)


def _describe_overflow(task: _Task, needed: float, device: str, capacity: float) -> str:
    room = f"the {format_bytes(capacity)} of {device}"
    largest, size = max(task.stored.items(), key=lambda item: item[1], default=("", 0))
    if size > capacity:
        return f"{largest} ({format_bytes(size)}) does not fit {room}"
    return f"keys, input and working memory ({format_bytes(needed)}) do not fit {room}"
