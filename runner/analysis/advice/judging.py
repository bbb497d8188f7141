"""Sets one scheme against the needs: its figures, its margins, and what rules it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod

from runner.analysis.advice.answer import Contender, Figure, Margin, Obstacle
from runner.analysis.advice.evidence import Evidence, Sheet
from runner.analysis.advice.steps import Step, find_steps
from runner.analysis.advice.wording import describe_excess, term_title
from runner.analysis.cards import Card
from runner.analysis.comparison import PREPARE, SERVES
from runner.analysis.rows import Row
from runner.analysis.runs import CaseInfo
from runner.catalog.receiver import DEVICE
from runner.errors import UsageError
from runner.inputs.costs import METRIC_UNITS, Cost, mixed_units
from runner.inputs.needs import Bound, Needs
from runner.inputs.text import BadValue
from runner.jobs import Params
from runner.units import format_params

_NEVER_OFFERED = {"broken": "broken", "stand_in": "a stand-in", "weakened": "weakened"}
_NOT_MEASURED = Obstacle(
    "It was not measured for this workload, nor at enough sizes to predict it."
)
_FAILED = {
    "wrong": "It gave a wrong result",
    "timeout": "It timed out",
    "out_of_memory": "It ran out of memory",
    "crashed": "It crashed",
}


@dataclass(frozen=True)
class Judge:
    evidence: Evidence
    needs: Needs
    objective: Cost
    extras: Sequence[Cost] = ()  # shown where a scheme has them
    skipped: Sequence[CaseInfo] = field(default_factory=list)

    @cached_property
    def needed(self) -> list[Cost]:
        return list(dict.fromkeys([self.objective, *self.needs.costs]))

    def judge(self, entrant: Contender, workload: Params) -> Contender:
        card, params = entrant.card, workload | entrant.options
        judged = Contender(card, entrant.curve, entrant.options)
        judged.obstacles += card_obstacles(card, entrant.options, self.needs)
        level, wanted = judged.security, self.needs.security
        if level is not None and wanted is not None and level < wanted:
            text = f"It has {level} bits of security on {judged.curve}, below security={wanted}."
            judged.obstacles.append(Obstacle(text, "security"))
        elif refusal := self._refusal(judged, params):
            judged.obstacles.append(Obstacle(f"It {refusal.rstrip('.')}."))
        judged.is_eligible = not judged.obstacles
        if all(obstacle.key for obstacle in judged.obstacles):
            self._price(judged, params)
        return judged

    def _refusal(self, contender: Contender, params: Params) -> str | None:
        card = contender.card
        for case in self.skipped:
            is_same = (case.card.name, case.curve) == (card.name, contender.curve)
            if is_same and case.params.items() <= params.items():
                return case.reason
        for name, constraint in card.constraints.items():
            is_set = name in params and name in card.parameters
            if is_set and (wanted := constraint.unmet(name, card.parameter(name), params)):
                because = f": {constraint.reason}" if constraint.reason else ""
                return f"needs {name} to be {wanted}, not {params[name]}{because}"
        return None

    def _price(self, contender: Contender, params: Params) -> None:
        card, device = contender.card, DEVICE in params
        steps = {c: find_steps(card, c, device=device) for c in (*self.needed, *self.extras)}
        needed = [step for cost in self.needed for step in steps[cost]]
        sheet = self.evidence.sheet(card, contender.curve, params, needed)
        sources = {row.card.source_hash for row in (*sheet.rows, sheet.failure) if row}
        contender.is_stale = bool(sources - {card.source_hash})
        if fault := _fault(sheet):
            contender.obstacles.append(Obstacle(fault))
            return
        if not sheet.rows:
            contender.lacks_data = True
            if not contender.obstacles:
                contender.obstacles.append(_NOT_MEASURED)
            return
        for cost, parts in steps.items():
            absent = next((step for step in parts if not _rows_of(step, sheet)), None)
            if absent is None:
                contender.figures[str(cost)] = _figure(cost, parts, sheet, params)
            elif cost in self.needed:
                obstacle = Obstacle(_describe_absence(absent, sheet))
                if _is_unpredictable(absent, sheet):
                    contender.lacks_data = True
                elif not absent.on_device and self.evidence.has_elsewhere(
                    card, contender.curve, contender.options, absent
                ):
                    contender.lacks_data, obstacle = True, _NOT_MEASURED
                contender.obstacles += [obstacle] * (obstacle not in contender.obstacles)
        for bound in self.needs.bounds:
            if figure := contender.figures.get(str(bound.cost)):
                contender.margins.append(margin := _margin(bound, figure))
                contender.obstacles += [Obstacle(margin.text, bound.key)] * (not margin.met)


def card_obstacles(card: Card, options: Params, needs: Needs) -> Iterator[Obstacle]:
    """What rules a scheme out before any figure is looked at."""
    for caveat in card.caveats_at(options):
        if caveat["kind"] in _NEVER_OFFERED:
            kind = _NEVER_OFFERED[caveat["kind"]]
            yield Obstacle(f"It is {kind}, and so is never offered. {caveat['note']}".strip())
    listed = {*(card.snapshot.get("features") or []), *(card.snapshot.get("requirements") or [])}
    for term in needs.require:
        if term not in listed:
            yield Obstacle(f"It lacks {term}, which is required.", "require", term)
    for term in needs.avoid:
        if term in listed:
            yield Obstacle(f"It has {term_title(card, term)}, which is avoided.", "avoid", term)


def _fault(sheet: Sheet) -> str | None:
    if failure := sheet.failure:
        case = format_params(failure.params, failure.card.parameters)
        words = [_FAILED[failure.status], f" at {case}" * bool(case), f" in run {failure.run}"]
        return "".join(words) + (f": {failure.reason.rstrip('.')}." if failure.reason else ".")
    overflows = (row.reason for row in sheet.on_device if row.status == "out_of_memory")
    return next((f"It cannot run on the device: {reason}." for reason in overflows), None)


def _rows_of(step: Step, sheet: Sheet) -> list[Row]:
    """One row, but for `prepare` one for each operation that it serves."""
    rows = sheet.rows_of(step)
    if step.serves:
        rows = [row for row in rows if row.params.get(SERVES) in (None, *step.serves)]
    if not rows and (step.operation, step.metric) == (PREPARE, "time"):
        nothing = replace(sheet.rows[0], value=0, ci_low=0, ci_high=0, flags=[], exact=True)
        return [replace(nothing, operation=PREPARE, metric="time", unit="s")]
    return rows


def _is_unpredictable(step: Step, sheet: Sheet) -> bool:
    """A family's own metric is known only where it was measured."""
    return step.metric not in METRIC_UNITS and any(row.origin == "predicted" for row in sheet.rows)


def _describe_absence(step: Step, sheet: Sheet) -> str:
    for row in sheet.on_device if step.on_device else []:
        if row.operation == step.operation and row.reason:
            return f"It cannot be judged: {row.reason}."
    name = step.operation + f".{step.metric}" * (step.metric not in ("time", "size"))
    if _is_unpredictable(step, sheet):
        return f"It was not measured for this workload, and its {name} cannot be predicted."
    return f"It has no figure for {name}."


def _figure(cost: Cost, steps: list[Step], sheet: Sheet, params: Params) -> Figure:
    terms = [
        (prod(int(params[name]) for name in step.times), row)
        for step in steps
        for row in _rows_of(step, sheet)
    ]
    rows = [row for _, row in terms]
    if len({row.unit for row in rows}) > 1:
        bad = mixed_units({f"{row.operation}.{row.metric}": row.unit for row in rows})
        raise UsageError(f"{cost} {bad.problem}", bad.fix)
    value: float = 0
    low = high = value
    for times, row in terms:
        # Adding the ends assumes that the errors all point one way, which widens the interval.
        lower, upper = _ends(row)
        value += times * (row.value or 0)
        low, high = low + times * lower, high + times * upper
    total = max(terms, key=lambda term: term[0] * (term[1].value or 0))[1].copy()
    total.value = value
    total.ci_low = None if total.ci_low is None else low
    total.ci_high = None if total.ci_high is None else high
    total.exact = all(row.exact for row in rows)
    total.flags = list({flag: None for row in rows for flag in row.flags})
    return Figure(total, rows)


def _ends(row: Row) -> tuple[float, float]:
    """A time without an interval is trusted as far as a ranking trusts it."""
    value = row.value or 0
    if row.ci_low is not None and row.ci_high is not None:
        return row.ci_low, row.ci_high
    return (value, value) if row.exact else (value / 1.25, value * 1.25)


def _margin(bound: Bound, figure: Figure) -> Margin:
    try:
        bound.check_unit(figure.unit)
    except BadValue as bad:
        raise UsageError(f"{bound} {bad.problem}", bad.fix) from None
    met = figure.value <= bound.limit
    share = figure.value / bound.limit if bound.limit else None
    stand = describe_excess(figure.value, bound.limit, figure.unit)
    text = f"Its {bound.cost} is {figure.text}{' (predicted)' * figure.predicted}: {stand} {bound}"
    if (
        figure.low is not None
        and figure.high is not None
        and figure.low <= bound.limit < figure.high
    ):
        text += ", though the bound lies within its interval"
    return Margin(str(bound.cost), bound.limit, figure.value, figure.unit, met, share, f"{text}.")
