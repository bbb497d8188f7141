"""The work that a party does once, on which its figures for each message rely."""

from collections.abc import Iterator, Mapping
from math import ceil

from runner.inputs.costs import Cost
from runner.jobs import Params
from runner.recommendation.answer import Contender, Figure, Preparation, Recommendation
from runner.recommendation.evidence import Sheet
from runner.recommendation.figures import add_up, rows_of
from runner.recommendation.steps import Step, preparation_steps
from runner.recommendation.wording import joined
from runner.results import PREPARE, SERVES
from runner.units import format_bytes, format_count


def add_precomputation(
    contender: Contender, costs: Mapping[Cost, list[Step]], sheet: Sheet, params: Params
) -> None:
    """For the times and energies among `costs` that leave it out."""
    found: dict[str, Preparation] = {}
    for cost, steps in costs.items():
        if (figure := contender.figures.get(str(cost))) is None:
            continue
        leaves_out = figure.unit in ("s", "J") and all(s.operation != PREPARE for s in steps)
        first = preparation_steps(contender.card, steps) if leaves_out else []
        whole = add_up(cost, [*steps, *first], sheet, params) if first else figure
        contender.with_precomputation[str(cost)] = whole
        found |= {each.serves: each for step in first for each in _preparations(step, sheet)}
    contender.precomputation = list(found.values())


def _preparations(step: Step, sheet: Sheet) -> Iterator[Preparation]:
    held = rows_of(step._replace(metric="memory", on_device=False), sheet)
    memory = {row.params.get(SERVES): row.value for row in held}
    timed = step._replace(metric="time")
    # Where a device's profile cannot price it, the host's time is better than silence.
    for row in rows_of(timed, sheet) or rows_of(timed._replace(on_device=False), sheet):
        if row.value:
            serves = row.params.get(SERVES)
            yield Preparation(str(serves or "all"), Figure(row, [row]), memory.get(serves))


def describe_precomputation(each: Contender) -> Iterator[str]:
    parts = [
        f"{part.time.stated}{f' and {format_bytes(part.memory)}' if part.memory else ''} "
        f"for {part.serves}"
        for part in each.precomputation
    ]
    if parts:
        yield f"Its figures leave out precomputation, which is paid once: {'; '.join(parts)}."


def describe_counting(answer: Recommendation) -> Iterator[str]:
    """Says so if a party that prepares for a single use would choose otherwise."""

    def whole(each: Contender) -> Figure:
        return each.with_precomputation[answer.objective]

    def broken_bounds(each: Contender) -> list[str]:
        bounds = answer.needs.bounds
        return [str(b) for b in bounds if each.with_precomputation[str(b.cost)].value > b.limit]

    fitting = [each for each in answer.ranking if not broken_bounds(each)]
    best = min(fitting, key=lambda each: whole(each).value, default=None)
    start = "With precomputation counted,"
    for winner in answer.winners:
        if bounds := broken_bounds(winner):
            heir = f"{best.label} wins" if best else "no scheme meets the needs"
            yield f"{start} {winner.label} misses {joined(bounds)}, and {heir}."
        elif best and whole(best).beats(whole(winner)):
            yield (
                f"{start} {best.label} beats {winner.label}: {whole(best).text} against "
                f"{whole(winner).text}.{_break_even(winner, best, answer.objective)}"
            )


def _break_even(winner: Contender, rival: Contender, objective: str) -> str:
    if rival.rank == winner.rank:
        return ""
    saving = rival.figures[objective].value - winner.figures[objective].value
    behind = (
        winner.with_precomputation[objective].value - rival.with_precomputation[objective].value
    )
    uses = ceil(float(f"{1 + behind / saving:.2g}"))
    return f" {winner.scheme} draws level after about {format_count(uses)} uses."
