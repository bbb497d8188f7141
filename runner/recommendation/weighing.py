"""One field of schemes, weighed for one workload after another."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from runner.catalog.receiver import DEVICE
from runner.errors import UsageError
from runner.inputs.needs import Needs
from runner.inputs.text import nearest
from runner.jobs import Params
from runner.metrics import METRICS
from runner.recommendation.alternatives import find_changes, find_relaxations
from runner.recommendation.answer import Contender, Recommendation
from runner.recommendation.evidence import Evidence
from runner.recommendation.growth import find_stages
from runner.recommendation.judging import Judge
from runner.recommendation.remarks import (
    write_caveats,
    write_further_costs,
    write_headline,
    write_notes,
)
from runner.recommendation.standings import explain, rank, set_aside
from runner.recommendation.stated import Limits
from runner.recommendation.steps import (
    Step,
    capacity_steps,
    companion,
    costs_of,
    default_objective,
    find_steps,
    sizes_beside,
)
from runner.results import PREPARE, Card, CaseInfo, Profile, Results


class Contest:
    def __init__(
        self,
        results: Results,
        cards: list[Card],
        needs: Needs,
        run: int | None,
        profiles: Mapping[str, Profile],
        limits: Limits,
        skipped: Sequence[CaseInfo] = (),
    ) -> None:
        self._cards, self._needs = cards, needs
        objective = needs.minimize or default_objective(cards[0])
        is_alone = all(cost == objective for cost in needs.costs)
        self._traded = [cost for cost in [companion(cards[0], objective)] if cost and is_alone]
        costs = [objective, *needs.costs, *self._traded]
        self._beside = [cost for cost in sizes_beside(cards[0], costs) if cost not in costs]
        costs += self._beside
        steps = {
            s for card in cards for cost in costs for s in find_steps(card, cost, device=False)
        }
        steps |= {Step(PREPARE, "time"), Step(PREPARE, "memory")}
        steps |= {step for card in cards for step in capacity_steps(card).values()}
        self.evidence = Evidence(results, cards, steps, run, profiles, limits)
        self._judge = Judge(self.evidence, needs, objective, self._traded + self._beside, skipped)

    def weigh(
        self, entrants: Sequence[Contender], workload: Params, *, growth: bool = True
    ) -> Recommendation:
        self._check_costs(workload)
        judge, objective = self._judge, str(self._judge.objective)
        judged = [judge.judge(entrant, workload) for entrant in entrants]
        ranking = rank(judged, objective)
        extras = [c for c in self._traded if all(str(c) in each.figures for each in ranking)]
        names = costs_of(*self._cards)
        units = {cost: figure.unit for each in judged for cost, figure in each.figures.items()}
        costs = {str(c): units.get(str(c), names.unit(c) or "") for c in (*judge.needed, *extras)}
        explain(ranking, list(costs), self._needs)
        excluded, passed_over = set_aside(judged, objective)
        answer = Recommendation(
            self._cards, workload, self._needs, objective, costs, "", ranking, excluded, passed_over
        )
        answer.beside = [c for c in map(str, self._beside) if any(c in e.figures for e in ranking)]
        answer.further_costs, answer.caveats = write_further_costs(answer), write_caveats(answer)
        if ranking:
            answer.changes = list(find_changes(answer))
        else:
            answer.relaxations = find_relaxations(answer)
        if growth:
            answer.growth = find_stages(judge, judged, workload)
        answer.headline, answer.notes = write_headline(answer), list(write_notes(answer))
        return answer

    def _check_costs(self, workload: Params) -> None:
        """A cost that no scheme could have is the question's mistake, not theirs."""
        card = self._cards[0]
        check_loads(card, workload)
        for cost in self._judge.needed:
            for step in find_steps(card, cost, device=DEVICE in workload):
                _require(str(cost), (*card.depends_on(step.operation), *step.times), workload)
                if step.metric == "energy" and not step.on_device:
                    message = f"{cost} is known only for what a receiver does on a device"
                    raise UsageError(message, f"Add {DEVICE}=, and name one of its operations.")
                if not step.on_device:
                    self._check_metric(step.operation, step.metric)

    def _check_metric(self, operation: str, metric: str) -> None:
        if metric == "size" or self.evidence.is_reported(operation, metric):
            return
        known = self.evidence.metrics(operation)
        if known and (metric == "time" or metric not in METRICS):
            fix = nearest(f"{operation}.{metric}", (f"{operation}.{each}" for each in known))
            raise UsageError(f"{operation} has no metric {metric}", fix)


def check_loads(card: Card, keys: Mapping[str, object]) -> None:
    """A rate that loads nothing would let every scheme pass."""
    for name, step in capacity_steps(card).items():
        if keys.get(name):
            needed = card.depends_on(step.operation)
            optional = [each for each in needed if card.parameters[each].default is None]
            _require(f"keeping up with {name}", optional, keys)


def _require(subject: str, names: Iterable[str], keys: Collection[str]) -> None:
    for name in names:
        if name not in keys:
            raise UsageError(f"{subject} depends on {name}, which is not set", f"Add {name}=.")
