"""What other needs would lead to: the way out of impossible ones, or another winner."""

from collections.abc import Iterator
from math import prod

from runner.inputs.needs import BOUND, parse_limit
from runner.recommendation.answer import Contender, Recommendation, Relaxation
from runner.recommendation.wording import joined, least_bound
from runner.units import format_count

_MOST = 4  # ways out, or rivals, that are worth reading
_BEARABLE = 0.9  # of a capacity. Nearer to it, queues outgrow what a run can show.


def find_relaxations(answer: Recommendation) -> list[Relaxation]:
    """The smallest change to each set of keys that would let a scheme in. Bounds go first."""
    ways: dict[frozenset[object], Contender] = {}
    for each in sorted(_liftable(answer), key=_distance):
        # To give up a need for a guess is no way out while schemes that meet it are unmeasured.
        is_guess = each.lacks_data and any(other.lacks_data for other in answer.unmeasured)
        if not is_guess and not any(known <= _keys(each) for known in ways):
            ways[_keys(each)] = each
    return [_relaxation(answer, each, "meets the needs") for each in ways.values()][:_MOST]


def find_changes(answer: Recommendation) -> Iterator[str]:
    winner, objective = answer.ranking[0], answer.objective
    priced = (each for each in _liftable(answer) if each.figures)
    rivals: dict[object, Contender] = {}
    for each in sorted(priced, key=lambda each: each.figures[objective].value):
        if each.figures[objective].beats(winner.figures[objective]):
            rivals.setdefault(_keys(each), each)
    for each in sorted(rivals.values(), key=_distance)[:_MOST]:
        outcome = f"beats it, with {each.figures[objective].text} for {objective}"
        yield _relaxation(answer, each, outcome).text
    for cost in list(answer.costs)[1:]:
        yield from _tightened(answer.ranking, cost)


def _tightened(ranking: list[Contender], cost: str) -> Iterator[str]:
    """The loosest bound on `cost` that unseats the winner, and who is best at it."""
    winner, figure = ranking[0], ranking[0].figures[cost]
    lower = [each for each in ranking if each.figures[cost].beats(figure)]
    if not lower:
        return
    bound = least_bound(lower[0].figures[cost].value, figure.unit)
    heir = next(each for each in ranking if each.figures[cost].value <= parse_limit(bound)[0])
    if heir is not winner:
        yield f"With {BOUND}{cost}={bound}, {winner.label} gives way to {heir.label}."
    if (best := min(lower, key=lambda each: each.figures[cost].value)) is not heir:
        yield f"With minimize={cost}, {best.label} wins, at {best.figures[cost].text}."


def _liftable(answer: Recommendation) -> list[Contender]:
    missed = (*answer.excluded, *answer.passed_over)
    return [each for each in missed if all(obstacle.key for obstacle in each.obstacles)]


def _keys(each: Contender) -> frozenset[object]:
    return frozenset((obstacle.key, obstacle.term) for obstacle in each.obstacles)


def _distance(each: Contender) -> tuple[bool, int, int, float, float]:
    broken = [margin for margin in each.margins if not margin.met]
    excess = prod(margin.share or margin.value for margin in broken)
    kept = [obstacle.capacity or 0 for obstacle in each.obstacles]
    kept += [each.security or 0 for obstacle in each.obstacles if obstacle.key == "security"]
    return each.lacks_data, len(each.obstacles) - len(broken), len(broken), -sum(kept), excess


def _relaxation(answer: Recommendation, each: Contender, outcome: str) -> Relaxation:
    fields, steps = {}, []
    for key, terms in (("require", answer.needs.require), ("avoid", answer.needs.avoid)):
        if dropped := [obstacle.term for obstacle in each.obstacles if obstacle.key == key]:
            fields[key] = ",".join(term for term in terms if term not in dropped)
            steps.append(f"drop {joined(dropped)} from {key}")
    for _, need, term, capacity in each.obstacles:
        if need == "allow":
            fields[need] = term
            steps.append(f"add allow=[{term}]")
        elif need == "security":
            fields[need] = str(each.security)
            steps.append(f"lower security to {each.security}")
        elif need and capacity is not None:
            fields[need] = format_count(float(f"{_BEARABLE * capacity:.2g}")).replace(",", "")
            steps.append(f"lower {need} to {fields[need]}")
    for margin in each.margins:
        if not margin.met:
            fields[BOUND + margin.cost] = least_bound(margin.value, margin.unit)
            steps.append(f"relax {BOUND}{margin.cost} to {fields[BOUND + margin.cost]}")
    advice = joined(steps)
    outcome = "may fit, once it is measured" if each.lacks_data or not each.figures else outcome
    text = f"{advice[0].upper()}{advice[1:]}: then {each.label} {outcome}."
    return Relaxation(fields, each.scheme, text)
