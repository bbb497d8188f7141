"""Where the winner changes as the workload grows in the same proportions."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass

from runner.catalog.receiver import DEVICE
from runner.jobs import Params
from runner.prediction import Scaling
from runner.recommendation.answer import Contender, Stage
from runner.recommendation.judging import Judge
from runner.recommendation.standings import rank
from runner.recommendation.wording import joined
from runner.results import Card
from runner.units import format_parameter

_BEYOND = 10  # times the largest size, predicted
_MOST_PREDICTED = 24  # contenders. With more, that unasked step would take most of the time.
_MOST_SIZES = 12
_STEPS = 16  # between two sizes, in search of the change
_HALVINGS = 8  # of the step in which it lies


@dataclass(frozen=True)
class _Ranked:
    size: int
    judged: dict[str, Contender]  # those with figures, by label
    winners: list[str]

    @property
    def predicted(self) -> bool:
        rows = (row for c in self.judged.values() for f in c.figures.values() for row in f.rows)
        return any(row.origin == "predicted" and DEVICE not in row.params for row in rows)


def main_axis(card: Card, workload: Params) -> str | None:
    """The family's first count, so that it is the same for all of a run's workloads."""
    return next((name for name, kind in card.scales(workload).items() if kind == "count"), None)


def find_stages(judge: Judge, contenders: Sequence[Contender], workload: Params) -> list[Stage]:
    """Empty if the schemes have figures at one size only."""
    racing = [each for each in contenders if each.figures and each.only_bounds_matter]
    if not racing or (axis := main_axis(racing[0].card, workload)) is None:
        return []
    rankings = list(_by_size(judge, racing, workload, axis))
    if len(rankings) < 2:
        return []
    spans: list[tuple[list[_Ranked], list[str]]] = []
    for ranked in rankings:
        # A winner stays one for as long as it at least ties.
        held = [name for name in spans[-1][1] if name in ranked.winners] if spans else []
        if spans and (held or not (spans[-1][1] or ranked.winners)):
            spans[-1] = [*spans[-1][0], ranked], held
        else:
            spans.append(([ranked], ranked.winners))
    stages = []
    for index, (span, winners) in enumerate(spans):
        before = spans[index - 1] if index else None
        start = _change(judge, before[0][-1], span[0], before[1]) if before else span[0].size
        text = _describe(axis, start, span, winners, before[0][-1] if before else None)
        stages.append(Stage(axis, start, winners, any(ranked.predicted for ranked in span), text))
    return stages


def _by_size(
    judge: Judge, racing: list[Contender], workload: Params, axis: str
) -> Iterator[_Ranked]:
    scaling = Scaling.through(racing[0].card, workload, axis)
    measured_at = {}
    for each in racing:
        own = Scaling.through(each.card, workload | each.options, axis)
        measured = judge.evidence.measured(each.card, each.curve, each.options)
        # A scheme may depend on only some of the shares.
        moving = {axis} | {name for params in measured for name in params if name in scaling.shares}
        for params in measured:
            if moving <= params.keys() and (size := own.position(params)):
                measured_at[int(size)] = size, {name: params[name] for name in moving}
    sizes = sorted(measured_at)
    goes_on = sizes and scaling.size <= sizes[-1] and len(racing) <= _MOST_PREDICTED
    beyond = _BEYOND * sizes[-1] if goes_on else None
    sizes = sorted({*sizes[:: len(sizes) // _MOST_SIZES + 1], *sizes[-1:], scaling.size})
    points = {x: scaling.at(size) | own for x, (size, own) in measured_at.items() if x in sizes}
    points[scaling.size] = workload
    if beyond:
        points[beyond] = scaling.at(beyond)
    for size in filter(None, (*sizes, beyond)):
        # Those of the workload itself are copied, since ranking changes them.
        judged = [
            copy(each) if size == scaling.size else judge.judge(each, points[size])
            for each in racing
        ]
        known = {each.label: each for each in judged if each.figures}
        # Past the measurements, a winner by others' absence would be a guess.
        absent = {each.scheme for each in judged} - {each.scheme for each in known.values()}
        if known and not (size == beyond and absent):
            ranking = rank(judged, str(judge.objective))
            yield _Ranked(size, known, [each.label for each in ranking if each.rank == 1])


def _change(judge: Judge, low: _Ranked, high: _Ranked, holders: list[str]) -> int:
    """Where `holders` lose, if each cost follows a power of the size between the two rankings."""
    needed = list(map(str, judge.needed))
    both = [
        name
        for name in low.judged.keys() & high.judged.keys()
        if all(cost in ranked.judged[name].figures for cost in needed for ranked in (low, high))
    ]
    if not {*holders, *high.winners} <= set(both):
        return high.size

    ends = {
        (name, cost): [ranked.judged[name].figures[cost].value for ranked in (low, high)]
        for name in both
        for cost in needed
    }
    limits = [(str(bound.cost), bound.limit) for bound in judge.needs.bounds]

    def value(name: str, cost: str, part: float) -> float:
        first, last = ends[name, cost]
        return float(first ** (1 - part) * last**part)

    def has_changed(part: float) -> bool:
        fitting = {
            name: value(name, needed[0], part)
            for name in both
            if all(value(name, cost, part) <= limit for cost, limit in limits)
        }
        held = min((fitting[name] for name in holders if name in fitting), default=None)
        return bool(holders and held is None) or min(fitting.values(), default=None) != held

    width = 1 / _STEPS
    part = next((step * width for step in range(1, _STEPS) if has_changed(step * width)), 1.0)
    for _ in range(_HALVINGS):
        width /= 2
        if has_changed(part - width):
            part -= width
    size = int(float(f"{low.size ** (1 - part) * high.size**part:.2g}"))
    return high.size if part == 1 else min(max(size, low.size + 1), high.size)


def _describe(
    axis: str, start: int, span: list[_Ranked], winners: list[str], before: _Ranked | None
) -> str:
    first, last = (format_parameter(ranked.size) for ranked in (span[0], span[-1]))
    where = f"From {axis}={first} to {last}" if len(span) > 1 else f"At {axis}={first}"
    alone = "wins" if all(len(ranked.winners) == 1 for ranked in span) else "wins or ties"
    verdict = f"{joined(winners)} {'tie' if len(winners) > 1 else alone}"
    text = f"{where}, {verdict if winners else 'nothing meets the needs'}"
    if guessed := [format_parameter(ranked.size) for ranked in span if ranked.predicted]:
        text += f" (with predictions at {joined(guessed)})"
    if before is None:
        return f"{text}."
    if absent := [name for name in before.winners if name not in span[0].judged]:
        return f"{text}; {joined(absent)} has no figures there."
    if absent := [name for name in winners if name not in before.judged]:
        return f"{text}; {joined(absent)} has no figures below that."
    if start == before.size + 1:
        return f"{text}. The change comes just above {axis}={format_parameter(before.size)}."
    about = f"{start / 1e6:g}M" if start >= 10**6 else format_parameter(start)
    return f"{text}. The change comes at about {axis}={about}."
