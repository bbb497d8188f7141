"""Sets one scheme against the needs: its figures, its margins, and what rules it out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from runner.catalog.receiver import DEVICE
from runner.inputs.costs import Cost
from runner.inputs.needs import DEFAULT_SECURITY, Needs
from runner.jobs import Params
from runner.metrics import METRICS, RANKED_METRICS
from runner.recommendation.answer import Contender, Obstacle
from runner.recommendation.evidence import Evidence, Sheet
from runner.recommendation.figures import add_up, margin_of, rows_of
from runner.recommendation.precomputation import add_precomputation
from runner.recommendation.safety import card_obstacles, level_obstacle, rate
from runner.recommendation.steps import Step, capacity_steps, find_steps
from runner.results import CaseInfo
from runner.units import format_count, format_params, format_ratio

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
        rate(judged, params)
        judged.obstacles += card_obstacles(card, entrant.options, self.needs)
        weakness = level_obstacle(judged, self.needs.security or DEFAULT_SECURITY)
        refusal = self._refusal(judged, params)
        # A plan skips a scheme for a weak curve, or for one that it lacks and so has no level on.
        if refusal and (weakness is None or judged.security is None):
            judged.obstacles.append(Obstacle(f"It {refusal.rstrip('.')}."))
        elif weakness:
            judged.obstacles.append(weakness)
        judged.is_eligible = not judged.obstacles
        if all(obstacle.key for obstacle in judged.obstacles):
            self._price(judged, params)
        return judged

    def _refusal(self, contender: Contender, params: Params) -> str | None:
        card = contender.card
        for case in self.skipped:
            is_same = (case.card.name, case.curve) == (card.name, contender.curve)
            has_options = card.options_in(case.params) == contender.options
            if is_same and has_options and case.params.items() <= params.items():
                return case.reason
        if contender.curve and card.curve_level(contender.curve) is None:
            return f"does not run on {contender.curve}"
        for name, constraint in card.checked_constraints.items():
            is_set = name in params and name in card.parameters
            if is_set and (why := constraint.refusal(name, card.checked_parameters[name], params)):
                return why
        for name, value in contender.options.items():
            if wanted := card.checked_parameters[name].outside(name, params):
                return f"needs {name} to be {wanted}, not {value}"
        return None

    def _price(self, contender: Contender, params: Params) -> None:
        card, device = contender.card, DEVICE in params
        steps = {c: find_steps(card, c, device=device) for c in (*self.needed, *self.extras)}
        loads = {
            name: step
            for name, step in capacity_steps(card).items()
            if params.keys() >= {*card.depends_on(step.operation)}
        }
        needed = [*(step for cost in self.needed for step in steps[cost]), *loads.values()]
        sheet = self.evidence.sheet(card, contender.curve, params, needed)
        sources = {row.card.source_hash for row in (*sheet.rows, sheet.failure) if row}
        contender.is_stale = bool(sources - {card.source_hash})
        if fault := _fault(sheet):
            contender.obstacles.append(Obstacle(fault))
            return
        variant = card, contender.curve, contender.options
        skips = (self.evidence.why_skipped(*variant, s, sheet, params) for s in loads.values())
        if not (sheet.rows or any(skips)):
            contender.lacks_data = True
            if not contender.obstacles:
                contender.obstacles.append(_NOT_MEASURED)
            return
        # What it takes under a load that it cannot bear grows without limit, and so is no figure.
        if not all(self._keeps_up(contender, name, s, sheet, params) for name, s in loads.items()):
            return
        if contender.is_stale:  # an earlier version's family may make a cost of other rows
            steps = {cost: find_steps(sheet.rows[0].card, cost, device=device) for cost in steps}
        for cost, parts in steps.items():
            absent = next((step for step in parts if not rows_of(step, sheet)), None)
            if absent is None:
                contender.figures[str(cost)] = add_up(cost, parts, sheet, params)
            elif cost in self.needed:
                self._note_absence(contender, absent, sheet, params)
        add_precomputation(contender, {cost: steps[cost] for cost in self.needed}, sheet, params)
        for bound in self.needs.bounds:
            if figure := contender.figures.get(str(bound.cost)):
                contender.margins.append(margin := margin_of(bound, figure))
                contender.obstacles += [Obstacle(margin.text, bound.key)] * (not margin.met)

    def _keeps_up(
        self, contender: Contender, name: str, step: Step, sheet: Sheet, params: Params
    ) -> bool:
        served = [row for row in sheet.rows if row.operation == step.operation]
        variant = contender.card, contender.curve, contender.options
        # Even without load it must serve at all, which it may not with faulty members.
        if not served and (params[name] or self.evidence.may_have(*variant, step)):
            self._note_absence(contender, step, sheet, params)
            return False
        for row in sheet.rows_of(step):
            capacity, load = row.value or 0, float(params[name])
            if load >= capacity or any("saturated" in each.flags for each in served):
                excess = f"{format_ratio(load / capacity)} that" if load > capacity > 0 else "at it"
                text = (
                    f"It cannot keep up: its capacity is {format_count(capacity)} a second, "
                    f"and {name}={params[name]} is {excess}."
                )
                contender.obstacles.append(Obstacle(text, name, capacity=min(capacity, load)))
                return False
        return True

    def _note_absence(self, contender: Contender, step: Step, sheet: Sheet, params: Params) -> None:
        variant = contender.card, contender.curve, contender.options
        name = step.operation + f".{step.metric}" * (step.metric not in RANKED_METRICS)
        lacks_data = False
        if reason := self.evidence.why_skipped(*variant, step, sheet, params):
            obstacle = Obstacle(f"Its {step.operation} was skipped: {reason}.")
        elif _is_unpredictable(step, sheet):
            text = f"It was not measured for this workload, and its {name} cannot be predicted."
            lacks_data, obstacle = True, Obstacle(text)
        elif contender.is_stale or (not step.on_device and self.evidence.may_have(*variant, step)):
            lacks_data, obstacle = True, _NOT_MEASURED
        else:
            obstacle = Obstacle(f"It has no figure for {name}.")
        contender.lacks_data |= lacks_data
        contender.obstacles += [obstacle] * (obstacle not in contender.obstacles)


def _fault(sheet: Sheet) -> str | None:
    if failure := sheet.failure:
        case = format_params(failure.params, failure.card.parameters)
        words = [_FAILED[failure.status], f" at {case}" * bool(case), f" in run {failure.run}"]
        return "".join(words) + (f": {failure.reason.rstrip('.')}." if failure.reason else ".")
    overflows = (row.reason for row in sheet.on_device if row.status == "out_of_memory")
    return next((f"It cannot run on the device: {reason}." for reason in overflows), None)


def _is_unpredictable(step: Step, sheet: Sheet) -> bool:
    """A family's own metric is known only where it was measured."""
    return step.metric not in METRICS and any(row.origin == "predicted" for row in sheet.rows)
