"""Orders the schemes that meet the needs, and says why each stands where it does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import le

from runner.inputs.needs import Needs
from runner.recommendation.answer import Contender
from runner.recommendation.precomputation import describe_precomputation
from runner.recommendation.wording import joined
from runner.stats import are_above
from runner.units import format_ratio


def rank(contenders: Sequence[Contender], objective: str) -> list[Contender]:
    """Those without an obstacle. Whoever the leader of a place does not beat shares that place."""
    ranking = sorted(
        (each for each in contenders if not each.obstacles),
        key=lambda each: (each.figures[objective].value, -(each.security or 0), each.label),
    )
    rest = ranking
    while rest:
        totals = [each.figures[objective].total for each in rest]
        beaten = [*are_above(totals, totals[0]), True].index(True)
        for each in rest[:beaten]:
            each.rank, each.tied = len(ranking) - len(rest) + 1, beaten > 1
        rest = rest[beaten:]
    return ranking


def explain(ranking: Sequence[Contender], costs: Sequence[str], needs: Needs) -> None:
    """Marks the Pareto front over `costs`, whose first is the objective, and gives the reasons."""
    values = {each: [each.figures[cost].value for cost in costs] for each in ranking}
    places: dict[int | None, list[Contender]] = defaultdict(list)
    for each in ranking:
        places[each.rank].append(each)
    for each in ranking:
        no_dearer = (other for other in ranking if all(map(le, values[other], values[each])))
        better = next((other for other in no_dearer if _beats_in_any(other, each, costs)), None)
        each.on_front = better is None
        ties = [other.label for other in places[each.rank] if other is not each]
        each.reasons = [_standing(each, ranking, ties, costs[0])]
        each.reasons += [margin.text for margin in each.margins]
        each.reasons += _qualities(needs)
        if better and len(costs) > 1:
            each.reasons.append(f"{better.label} costs no more in any of {joined(costs)}.")
        if each.rank != 1:  # a winner's stand beside the answer
            each.reasons += describe_precomputation(each)
        if marks := each.card.marks_at(each.options):
            each.reasons.append(f"It is marked {joined(marks)}.")


def _beats_in_any(one: Contender, other: Contender, costs: Sequence[str]) -> bool:
    return any(one.figures[cost].beats(other.figures[cost]) for cost in costs)


def _standing(
    each: Contender, ranking: Sequence[Contender], ties: list[str], objective: str
) -> str:
    figure, winner = each.figures[objective], ranking[0]
    text = f"Its {objective} is {figure.stated}"
    if each is winner:
        text += ", the lowest" if len(ranking) > 1 else ", and no rival is known to meet the needs"
    elif best := winner.figures[objective].value:
        text += f", {format_ratio(figure.value / best)} that of {winner.label}"
    if ties:
        text += f", in a tie with {joined(ties)}"
    return f"{text}."


def _qualities(needs: Needs) -> Iterator[str]:
    said = [f"has {joined(needs.require)}"] * bool(needs.require)
    said += [f"does without {joined(needs.avoid)}"] * bool(needs.avoid)
    if said:
        yield f"It {joined(said)}."


def set_aside(
    contenders: Sequence[Contender], objective: str
) -> tuple[list[Contender], list[Contender]]:
    """Each scheme that is ruled out, by its nearest miss; and all the other misses."""

    def distance(each: Contender) -> tuple[bool, bool, int, float, str]:
        figure = each.figures.get(objective)
        is_weak = any(obstacle.key == "security" for obstacle in each.obstacles)
        value = figure.value if figure else float("inf")
        return not each.only_bounds_matter, is_weak, len(each.obstacles), value, each.label

    named = {each.scheme for each in contenders if not each.obstacles}
    excluded: list[Contender] = []
    passed_over: list[Contender] = []
    for each in sorted((each for each in contenders if each.obstacles), key=distance):
        each.reasons = [obstacle.text for obstacle in each.obstacles]
        (passed_over if each.scheme in named else excluded).append(each)
        named.add(each.scheme)
    return excluded, passed_over
