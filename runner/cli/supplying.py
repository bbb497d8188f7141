"""Predicts the cases of a plan, and first measures what the results file lacks for that."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from runner.catalog.index import Catalog
from runner.catalog.locate import source_hash
from runner.catalog.schemes import Scheme
from runner.jobs import Case, Job, Params, Plan
from runner.prediction import (
    EXPERIMENT,
    FEWEST_SIZES,
    LEAST_SPAN,
    Prediction,
    Scaling,
    TooLittleData,
    predict,
)
from runner.results import Card, Results, open_results
from runner.spec.estimates import expected_seconds
from runner.spec.plan import make_plan
from runner.spec.points import is_possible
from runner.terminal import tell

_LONGEST_CASE = 3.0  # seconds, by the card's rough estimate
_LARGEST_SIZE = {"count": 10**5, "bytes": 10**7}
_SIZES = 4

Outcome = Prediction | TooLittleData


def planned_cards(plan: Plan, catalog: Catalog) -> dict[str, Card]:
    """With the hash of each source, by which stored rows are known to be current."""
    schemes = map(catalog.scheme, sorted(plan.scheme_names))
    return {scheme.name: scheme.snapshot(source_hash(scheme, catalog)) for scheme in schemes}


def predict_plan(
    plan: Plan, catalog: Catalog, *, measure: bool = True
) -> list[tuple[Job, Case, Outcome]]:
    cases = [(job, case) for job in plan.jobs for case in job.cases]
    cards = planned_cards(plan, catalog)

    def outcome_of(results: Results, job: Job, case: Case) -> Outcome:
        try:
            return predict(results, cards[job.scheme], job.curve, case.params)
        except TooLittleData as refusal:
            return refusal

    def attempt() -> list[tuple[Job, Case, Outcome]]:
        with open_results(plan.db) as results:
            return [(job, case, outcome_of(results, job, case)) for job, case in cases]

    outcomes = attempt()
    if not measure:
        return outcomes
    training = [
        _as_case(catalog.scheme(job.scheme), job.curve, params)
        for job, case, outcome in outcomes
        if isinstance(outcome, TooLittleData) and not outcome.lacks_primitives
        for params in _training_cases(
            catalog.scheme(job.scheme), Scaling.through(cards[job.scheme], case.params)
        )
    ]
    if training:
        description = "Smaller cases, from which larger ones are predicted."
        _measure_cases(plan, catalog, training, "smaller_cases", description)
        outcomes = attempt()
    curves = {
        job.curve
        for job, _, outcome in outcomes
        if isinstance(outcome, TooLittleData) and outcome.lacks_primitives
    }
    if curves:
        # A rough price will do, as the measured cases correct it.
        _measure(
            plan,
            catalog,
            f"+experiment={EXPERIMENT}",
            "profile=quick",
            f"curve={json.dumps(sorted(map(str, curves)))}",
        )
        outcomes = attempt()
    return outcomes


def supply_plan(plan: Plan, catalog: Catalog) -> None:
    """Measures the cases that are cheap, and what predictions of the others lack."""
    cheap, costly = [], []
    for job in plan.jobs:
        scheme = catalog.scheme(job.scheme)
        card = scheme.snapshot()
        for case in job.cases:
            if _training_cases(scheme, Scaling.through(card, case.params)) == [case.params]:
                cheap.append(_as_case(scheme, job.curve, case.params))
            else:
                costly.append(replace(job, cases=[case]))
    if cheap:
        _measure_cases(plan, catalog, cheap, "missing_cases", "Cases that a recommendation lacked.")
    if costly:
        predict_plan(replace(plan, jobs=costly), catalog)


def _training_cases(scheme: Scheme, scaling: Scaling) -> list[Params]:
    """The case itself if it is cheap, or else the largest cheap size and some below it."""

    def is_cheap(size: float) -> bool:
        params = scaling.at(size)
        case = Case(params, dict.fromkeys(scheme.depends, params))
        largest = _LARGEST_SIZE[scheme.parameters[scaling.axis].kind] if scaling.axis else 1
        return size <= largest and expected_seconds(scheme, [case]) <= _LONGEST_CASE

    if scaling.axis is None or is_cheap(scaling.size):
        return [scaling.target]
    round_sizes = [10**power for power in range(7, 0, -1)]
    top = next(
        (size for size in round_sizes if size < scaling.size and is_cheap(size)), 2 * LEAST_SPAN
    )
    for step in [each for each in (10, 4) if top >= each**FEWEST_SIZES] + [2]:
        cases = map(scaling.at, sorted({max(1, top // step**below) for below in range(_SIZES)}))
        training = [
            each for each in cases if is_possible(scheme, each) and not scaling.is_crowded(each)
        ]
        if len(training) >= FEWEST_SIZES:
            break
    return training


def _as_case(scheme: Scheme, curve: str | None, params: Params) -> dict[str, Any]:
    keys = {
        scheme.spec_key(name): value for name, value in params.items() if name in scheme.parameters
    }
    return {"scheme": scheme.name, "curve": curve} | keys


def _measure_cases(
    plan: Plan, catalog: Catalog, cases: list[dict[str, Any]], name: str, description: str
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        spec = Path(folder) / f"{name}.yaml"
        content = {"description": description, "cases": cases}
        spec.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
        settings = plan.specs[0].items()
        effort = (f"{key}={value}" for key, value in settings if key.split(".")[0] == "profile")
        loading = f"key_loading={any(job.key_loading for job in plan.jobs)}".lower()
        _measure(plan, catalog, f"+experiment={spec}", *effort, loading)


def _measure(plan: Plan, catalog: Catalog, *keys: str) -> None:
    from runner.cli.measuring import measure

    tell("note: measuring what the results file lacks")
    command = [*keys, *_conditions(plan)]
    own = replace(make_plan(command, catalog), db=plan.db, workers=plan.workers)
    measure(own, catalog, command)


def _conditions(plan: Plan) -> list[str]:
    """The arguments that hold a run of ours to what the user set for theirs."""
    job = plan.jobs[0]
    return [
        f"seed={job.seed}",
        f"executor.address={plan.address}" if plan.address else "executor=local",
        f"arithmetic={plan.arithmetic}",
        f"limits.timeout={job.timeout}s",
        f"limits.memory={job.memory_limit or 'null'}",
        *(f"--config-dir={folder}" for folder in plan.config_dirs),
    ]
