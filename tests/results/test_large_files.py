"""A view of a large file reads what it needs, and says what it would say of a small one."""

from dataclasses import replace

import pytest

from db.reading import snapshot_of
from runner.inputs.needs import Needs
from runner.prediction.predicting import predict, predict_from
from runner.prediction.scaling import Scaling
from runner.prediction.training_cases import rows_along
from runner.recommendation import evidence
from runner.recommendation.asking import recommend
from runner.recommendation.judging import Judge
from runner.results.reading import Selection, open_results
from tests.dashboard.decisions import PARAMETERS, write_primitives
from tests.support.results import EFFORT, FAMILY, HOST, card, job, write_run

ONCE = replace(EFFORT, rounds=1)
SETUPS = Selection(operations=["setup"], metrics=["time"])


def test_only_a_case_that_a_later_run_repeated_is_left_out(tmp_path):
    path = tmp_path / "r.sqlite"
    write_run(path, [job(n=n, effort=ONCE) for n in (200, 300, 400, 500)])
    write_run(path, [job(n=200, effort=ONCE, seed=7)])
    write_run(path, [job(n=300, effort=ONCE)], fingerprint="another")
    write_run(path, [job(n=400, effort=ONCE)], host=HOST | {"name": "another"})
    with open_results(path) as results:
        latest = results.rows(replace(SETUPS, latest=True))
        assert len(results.rows(replace(SETUPS, run=1, latest=True))) == 4
        chosen = results.rows(replace(SETUPS, params=[frozenset({("n", 200)})]))
    found = [(row.run, row.params["n"]) for row in latest]
    assert found == [(1, 300), (1, 400), (1, 500), (2, 200), (3, 300), (4, 400)]
    assert [row.run for row in chosen] == [1, 2]


def test_a_dense_sweep_is_predicted_from_sizes_that_lie_apart(tmp_path):
    path, sizes = tmp_path / "r.sqlite", [100, 1000, 4000, *range(9900, 10_001, 10)]

    def seconds(planned):
        """The 1% between its largest sizes would read as a slope of 10."""
        n = planned.cases[0].params["n"]
        return n * 1e-6 * (1.01 if n == 10_000 else 1)

    write_primitives(path, "bn254")
    jobs = [job(n=n, subsets=(n // 10,), effort=ONCE) for n in sizes]
    cards = [card("alpha", family_info=FAMILY | {"parameters": PARAMETERS})]
    write_run(path, jobs, seconds, cards=cards)
    target = {"n": 10**6, "subset": 10**5}
    with open_results(path) as results:
        alpha = results.cards()["alpha"]
        used = rows_along(results, Scaling.through(alpha, target), "bn254")
        rows = predict(results, alpha, "bn254", target).rows
        answer = recommend(results, target, Needs(security=100), ["alpha"])
    assert {row.params["n"] for row in used} == {100, 1000, 4000, 10_000}
    predicted = next(r for r in rows if (r.operation, r.metric) == (answer.objective, "time"))
    assert predicted.value == pytest.approx(1, rel=0.02)
    assert answer.winner.figures[answer.objective].value == predicted.value


@pytest.mark.parametrize(
    "selection",
    [
        Selection(1, schemes=["alpha"], operations=["encrypt"], metrics=["time"]),
        Selection(operations=["setup"]),
    ],
    ids=["scheme", "operation"],
)
def test_reading_a_few_rows_does_not_pass_over_the_others(tmp_path, monkeypatch, selection):
    steps = []
    monkeypatch.setattr("db.reading.snapshot._SETTLING_SECONDS", -1)  # so that it is shared

    def steps_among(others):
        path = tmp_path / f"{others}.sqlite"
        write_run(path, [job(effort=ONCE), job("beta", subsets=range(1, others), effort=ONCE)])
        with open_results(path) as results, snapshot_of(path) as snapshot:
            results.stored_rows(Selection(1, schemes=["alpha"]))  # which reads the list of cases
            steps.clear()
            snapshot.copy.set_progress_handler(lambda: steps.append(1), 1)
            assert results.stored_rows(selection)
        return len(steps)

    assert 0 < steps_among(4) == steps_among(20)


def test_the_advisor_judges_each_size_once_and_predicts_only_its_costs(tmp_path, monkeypatch):
    path, judge, judged, predicted = tmp_path / "r.sqlite", Judge.judge, [], set()

    def judging(self, entrant, workload):
        judged.append(workload["n"])
        return judge(self, entrant, workload)

    def predicting(*arguments):
        prediction = predict_from(*arguments)
        predicted.update((row.operation, row.metric) for row in prediction.rows)
        return prediction

    monkeypatch.setattr(Judge, "judge", judging)
    monkeypatch.setattr(evidence, "predict_from", predicting)
    write_primitives(path, "bn254")
    jobs = [job(n=n, subsets=(n // 10,), effort=ONCE) for n in (100, 1000, 10_000)]
    write_run(path, jobs, cards=[card("alpha", family_info=FAMILY | {"parameters": PARAMETERS})])
    with open_results(path) as results:
        answer = recommend(results, {"n": 10**6, "subset": 10**5}, Needs(security=100), ["alpha"])
    assert sorted(judged) == [100, 1000, 10_000, 10**6]
    assert predicted == {(answer.objective, "time"), ("header", "size")}
