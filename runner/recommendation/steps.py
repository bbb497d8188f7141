"""The rows that make up a cost, as a family's declarations say."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from runner.catalog.families import cost_names
from runner.inputs.costs import Cost, CostNames, Part, parse_cost
from runner.jobs import RECEIVER_STORAGE
from runner.metrics import DEVICE_METRICS, METRICS
from runner.results import PREPARE, Card, preparations_for

_CODECS = ("serialize_", "deserialize_")


class Step(NamedTuple):
    operation: str
    metric: str
    times: tuple[str, ...] = ()  # the parameters that multiply it
    on_device: bool = False
    serves: tuple[str, ...] = ()  # of `prepare`: the operations that count, or with none, all


def costs_of(*cards: Card) -> CostNames:
    return cost_names(card.family_info for card in cards)


def with_decoding(card: Card, operation: str) -> str:
    """The derived time that adds only reading and writing to `operation`, if there is one."""
    for name, parts in card.derived.items():
        if len(parts) > 1 and [p for p in parts if not p.startswith(_CODECS)] == [operation]:
            return name
    return operation


@lru_cache(maxsize=4096)
def find_steps(card: Card, cost: Cost, *, device: bool) -> list[Step]:
    """In a sum, `prepare` is only that for the sum's other operations."""
    steps = [step for part in cost.parts for step in _of_part(card, part, device)]
    others = [step for step in steps if step.operation != PREPARE]
    found = []
    for step in steps:
        if step.operation != PREPARE or not others:
            found.append(step)
        elif step.metric in ("time", "energy"):
            found += [each._replace(times=step.times) for each in preparation_steps(card, others)]
        else:
            found.append(
                step._replace(serves=preparations_for(card, (s.operation for s in others)))
            )
    return found


def preparation_steps(card: Card, steps: Iterable[Step]) -> list[Step]:
    """The time or energy of what these rely on. A receiver prepares on its own device."""
    operations = defaultdict(list)
    for step in steps:
        metric = "energy" if step.metric == "energy" else "time"
        operations[metric, step.on_device].append(step.operation)
    return [
        Step(PREPARE, metric, on_device=on_device, serves=preparations_for(card, served))
        for (metric, on_device), served in operations.items()
    ]


@lru_cache(maxsize=1024)
def capacity_steps(card: Card) -> dict[str, Step]:
    """For each parameter that is a rate, the capacity of the first operation that it loads."""
    return {
        name: Step(operation, "capacity")
        for operation in reversed(card.operations)
        for name in card.depends_on(operation)
        if card.parameter(name).kind == "rate"
    }


def sizes_beside(card: Card, costs: Iterable[Cost]) -> list[Cost]:
    """What must not go unseen: all that is sent where a cost is one copy, and what is stored."""
    totals = card.family_info.totals
    names = [*(totals.get(part.name) for cost in costs for part in cost.parts), RECEIVER_STORAGE]
    return [Cost((Part(name),)) for name in dict.fromkeys(names) if name in card.objects]


def _of_part(card: Card, part: Part, device: bool) -> Iterator[Step]:
    times = (part.times,) if part.times else ()
    is_size = part.name in card.objects and part.name not in card.operations
    metric = part.metric or ("size" if is_size else "time")
    decoded = part.name if part.metric == "time" else with_decoding(card, part.name)
    if (
        device
        and metric in METRICS
        and metric in DEVICE_METRICS
        and decoded in card.receiver_operations
    ):
        yield Step(decoded, metric, times, on_device=True)
    elif metric != "time":
        yield Step(part.name, metric, times)
    elif decoded not in card.derived:
        yield Step(decoded, metric, times)
    else:
        for operation, _, count in card.summands[decoded]:
            is_decoded = part.metric or with_decoding(card, operation) == decoded
            inner = Part(operation, "time" if is_decoded else None, count)
            for step in _of_part(card, inner, device):
                yield step._replace(times=times + step.times)


def default_objective(card: Card) -> Cost:
    """The family's `minimize`; else its first sum of plain operations; else its widest one."""
    if stated := card.family_info.minimize:
        return parse_cost(stated, costs_of(card))
    for summands in card.summands.values():
        if all(times is None and name in card.operations for name, _, times in summands):
            return Cost(tuple(summands))
    optional = {name for name, entry in card.parameters.items() if entry.default is None}
    timed = [name for name in card.headline if name in card.operations] or card.operations

    def merit(name: str) -> tuple[bool, bool, int]:
        depends = card.depends_on(name)
        return name not in (PREPARE, *card.unranked), optional.isdisjoint(depends), len(depends)

    return Cost((Part(max(reversed(timed), key=merit)),))


def companion(card: Card, objective: Cost) -> Cost | None:
    """What to trade `objective` against if nothing is bounded: a size for a time, and so back."""
    if costs_of(card).unit(objective) == "B":
        other = default_objective(card)
        return other if other != objective else None
    arriving = [name for names in card.receiver_operations.values() for name in names]
    sizes = arriving or [name for name in reversed(card.headline) if name in card.objects]
    return (
        Cost((Part(sizes[0], "size" if sizes[0] in card.operations else None),)) if sizes else None
    )
