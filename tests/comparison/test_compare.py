import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from db.sampling import read_by_round
from runner.cli.main import main
from runner.comparison.finding import find_difference
from runner.comparison.sides import Side
from runner.jobs import Skipped
from runner.reports import CaseReport, Reading
from runner.results.reading import export_rows, open_results
from runner.stats.host_speed import PRESUMED
from tests.support.commands import measure
from tests.support.plugins import scaffold
from tests.support.results import EFFORT, FAMILY, HOST, card, job, start, write_run

PARAMS = {"n": 1000, "subset": 100}
ONCE = replace(EFFORT, rounds=1)
SCATTER = [1.0, 1.01, 0.99, 1.005, 0.995, 1.002]
FAST, SLOW = [1.0] * 6, [1.7] * 6
MOSTLY_FAST, MOSTLY_SLOW = [1, 1, 1.7, 1, 1.7, 1], [1.7, 1.7, 1, 1.7, 1, 1.7]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def compare(capsys):
    def compare(*arguments, status):
        assert main(["compare", *(arguments or ("1", "2")), "--format", "json"]) == status
        return json.loads(capsys.readouterr().out)

    return compare


def write(
    factor=1.0, *, loops=FAST, follows=1, rounds=6, samples=10, seconds=1e-3, on_cpu=1.0,
    slept=False, beside=True, scatter=SCATTER, extra=(), scheme="alpha", path="results.sqlite",
    **options,
):  # fmt: skip
    """A run that times `encrypt`. The loop takes `loops`, and the time follows to that power."""
    recorder = start(path, [job(scheme, effort=replace(EFFORT, rounds=rounds))], **options)
    for number in range(rounds):
        middle = seconds * factor * scatter[number] * loops[number] ** follows
        times = [middle * (1 + 0.001 * (index % 3 - 1)) for index in range(samples)]
        series = {"time": times, "cpu_time": [each * on_cpu for each in times]}
        readings = [Reading("encrypt", name, "s", PARAMS, each) for name, each in series.items()]
        readings += [each for each in extra if number == 0 or not each.exact]
        if beside:
            loop = Reading("encrypt", "reference_loop", "s", PARAMS, [loops[number]] * samples)
            readings.append(replace(loop, flags=["slept"] if slept else []))
        report = CaseReport(0, number, "ok", readings=readings, reference_loop=loops[number])
        recorder.record(0, report, concurrent_jobs=1)
    recorder.finish("finished")


@pytest.fixture(scope="module")
def unrelated_runs(tmp_path_factory):
    path = tmp_path_factory.mktemp("unrelated") / "results.sqlite"
    for scheme in "alpha", "beta":
        write(rounds=1, scheme=scheme, path=path)
    return path


def row(found, operation="encrypt", metric="time"):
    return next(r for r in found["rows"] if (r["operation"], r["metric"]) == (operation, metric))


@pytest.mark.parametrize(
    ("factor", "verdict"),
    [(1.3, "regression"), (1.06, "regression"), (1.04, "unchanged"), (0.7, "improvement")],
)
def test_a_significant_change_counts_once_it_is_over_five_percent(compare, factor, verdict):
    write()
    write(factor)
    found = compare(status=int(verdict == "regression"))
    timed = row(found)
    assert (timed["verdict"], found["regressed"]) == (verdict, verdict == "regression")
    assert timed["ci_low"] < timed["ratio"] == pytest.approx(factor) and factor < timed["ci_high"]
    assert timed["p_value"] < 0.001
    assert row(found, metric="cpu_time")["verdict"] == "not_judged"
    assert found["notes"] == []


def test_the_threshold_is_a_share_in_any_spelling(compare):
    write()
    write(1.3)
    for text, status in ("40%", 0), ("0.4", 0), ("40", 0), ("20%", 1), ("0.2", 1), ("0", 1):
        compare("1", "2", "--threshold", text, status=status)


@pytest.mark.parametrize("factor", [1.0, 1.15])
def test_scattered_rounds_are_inconclusive_rather_than_unchanged(compare, factor):
    write(scatter=MOSTLY_FAST)
    write(factor, scatter=MOSTLY_FAST[::-1])
    found = compare(status=0)
    assert row(found)["verdict"] == "inconclusive"
    assert "profile=precise" in found["notes"][0]


@pytest.mark.parametrize(
    ("samples", "factor", "verdict"),
    [
        (10, 1.45, "inconclusive"),
        (10, 1.55, "regression"),
        (10, 1 / 1.55, "improvement"),
        (1, 1.45, "inconclusive"),
        (1, 1.55, "regression"),
    ],
)
def test_with_few_rounds_only_a_large_change_counts(compare, samples, factor, verdict):
    write(samples=samples, rounds=1)
    write(factor, samples=samples, rounds=5)
    timed = row(compare(status=int(verdict == "regression")))
    assert (timed["verdict"], timed["p_value"]) == (verdict, None)
    if samples == 1:
        assert (timed["ci_low"], timed["ci_high"]) == (None, None)
    else:
        assert 0.9 * factor < timed["ci_low"] < factor < timed["ci_high"] < 1.1 * factor


def test_with_few_rounds_nanoseconds_decide_nothing(compare):
    write(rounds=1, seconds=20e-9)
    write(4, rounds=1, seconds=20e-9)
    assert row(compare(status=0))["verdict"] == "inconclusive"


@pytest.mark.parametrize(("samples", "status"), [(1, 0), (10, 1)])
def test_one_cold_call_of_a_short_operation_is_no_regression(compare, samples, status):
    write(rounds=1, seconds=25e-6)
    write(2.3, rounds=1, samples=samples, seconds=25e-6)
    assert row(compare(status=status))["verdict"] == ("regression" if status else "inconclusive")


def test_with_few_rounds_overlapping_intervals_decide_nothing(compare):
    write(rounds=2, scatter=[1, 2])
    write(1.4, rounds=2, scatter=[1, 2])
    assert row(compare(status=0))["verdict"] == "inconclusive"


@pytest.mark.parametrize("beside", [True, False])
def test_a_slowdown_that_the_loop_shares_is_no_regression(compare, beside):
    write(beside=beside)
    write(loops=SLOW, beside=beside)
    timed = row(compare(status=0))
    assert timed["ratio"] == pytest.approx(1.7 ** (1 - PRESUMED * beside))
    assert (timed["verdict"], timed["adjusted"]) == ("inconclusive", beside)
    assert ("reference loop moved" if beside else "speed could explain") in timed["reason"]


@pytest.mark.parametrize("beside", [True, False])
def test_a_loop_that_moved_a_little_hides_no_large_slowdown(compare, beside):
    write(beside=beside)
    write(1.3, loops=[1.06] * 6, beside=beside)
    assert row(compare(status=1))["verdict"] == "regression"


def test_a_change_far_beyond_the_loops_still_counts(compare):
    write()
    write(2, loops=SLOW)
    assert row(compare(status=1))["verdict"] == "regression"


@pytest.mark.parametrize("follows", [0, 1.1])
@pytest.mark.parametrize(("factor", "verdict"), [(1.0, "unchanged"), (1.3, "regression")])
def test_runs_that_share_speeds_are_compared_at_equal_speed(compare, follows, factor, verdict):
    write(loops=MOSTLY_SLOW, follows=follows)
    write(factor, loops=MOSTLY_FAST, follows=follows, scatter=SCATTER[::-1])
    found = compare(status=int(verdict == "regression"))
    assert (row(found)["verdict"], row(found)["adjusted"]) == (verdict, True)
    assert row(found)["ratio"] == pytest.approx(factor, rel=0.05)
    assert row(found)["ci_low"] < factor < row(found)["ci_high"]
    assert "1.70x" in found["notes"][0]


@pytest.mark.parametrize(("factor", "status"), [(1.0, 0), (1.5, 1)])
def test_a_run_that_was_slower_throughout_gets_the_benefit_of_the_doubt(compare, factor, status):
    write(loops=[1, 1.06] * 3, follows=0)
    write(factor * 1.7**1.1, loops=[1.7, 1.8] * 3, follows=0)
    assert row(compare(status=status))["verdict"] == ("regression" if status else "inconclusive")


@pytest.mark.parametrize(("loops", "status"), [(FAST, 1), (MOSTLY_FAST, 0)])
def test_a_small_slowdown_counts_only_on_a_steady_host(compare, loops, status):
    write(loops=loops)
    write(1.1, loops=loops)
    timed = row(compare(status=status))
    assert timed["p_value"] < 0.05
    assert ("speed could explain" in timed["reason"]) == (not status)


def test_one_odd_round_does_not_let_a_slight_change_of_speed_explain_a_slowdown(compare):
    write(loops=[1, 1, 1, 1, 1, 1.06], follows=0, scatter=[*SCATTER[:5], 1.25])
    write(1.2, loops=[1.04] * 6, follows=0)
    assert row(compare(status=1))["ratio"] > 1.1


def test_one_round_whose_loop_missed_its_speed_does_not_bridge_two_runs(compare):
    write(loops=[*FAST[1:], 1.7], follows=0)
    write(1.7, loops=SLOW, follows=0)
    assert row(compare(status=0))["verdict"] == "inconclusive"


@pytest.mark.parametrize(
    "unseen",
    [{"seconds": 3, "rounds": 2, "samples": 1}, {"beside": False}],
    ids=["long", "reported"],
)
def test_on_an_unsteady_host_a_time_that_the_loop_did_not_watch_must_outdo_the_swing(
    compare, unseen
):
    for factor in 1, 1.7, 3:
        write(factor, loops=[*MOSTLY_FAST[1:], 1], follows=0, **unseen)
    assert "speed could explain" in row(compare(status=0))["reason"]
    compare("1", "3", status=1)


def test_time_lost_to_other_programs_is_no_regression_but_a_plugins_own_sleep_is(compare):
    write()
    write(2, on_cpu=0.5)
    write(2, on_cpu=0.5, slept=True)
    write(4, on_cpu=0.5)
    assert "CPU time" in row(compare("1", "2", status=0))["reason"]
    for run in "3", "4":
        assert row(compare("1", run, status=1))["ratio"] == pytest.approx(2)
    with open_results("results.sqlite") as results:
        (timed,) = find_difference(results, 1, results, 4, brief=True).changes
    assert (timed.ratio, "CPU time" in timed.reason) == (pytest.approx(2), True)


def size(value):
    return Reading("header", "size", "B", PARAMS, [value], exact=True)


def test_on_another_host_times_get_no_verdict_but_sizes_do(compare):
    write(extra=[size(96)])
    write(9, extra=[size(97)], host=HOST | {"governor": "powersave"})
    found = compare(status=1)
    assert (row(found)["verdict"], row(found)["ratio"]) == ("not_judged", pytest.approx(9))
    assert row(found, "header", "size")["reason"] == "1 B larger"
    assert "governor None against powersave" in found["notes"][0]


def test_sizes_are_judged_under_one_seed_and_a_sweep_pairs_equal_seeds(compare):
    def sized(*seeds):
        write_run(
            "results.sqlite",
            [job(seed=s, effort=ONCE) for s in seeds],
            size=lambda job: 90 + job.seed,
        )

    sized(1, 2)
    sized(2, 1)
    sized(3)
    assert {r["verdict"] for r in compare(status=0)["rows"] if r["metric"] == "size"} == {
        "unchanged"
    }
    assert row(compare("1", "3", status=0), "header", "size")["reason"] == "the seeds differ"


def test_predicted_simulated_and_counted_rows_only_get_a_ratio(compare):
    for value in 1, 10:
        extra = [
            Reading("request", "latency", "s", PARAMS, [value] * 10, origin="simulated"),
            Reading("decrypt", "time", "s", PARAMS, [value] * 10, origin="predicted"),
            Reading("encrypt", "memory", "B", PARAMS, [value], exact=True),
            Reading("encrypt", "count_pairing", "", PARAMS, [value], exact=True),
        ]
        write(extra=extra)
    found = compare(status=0)
    for each in extra:
        other = row(found, each.operation, each.metric)
        assert (other["verdict"], other["ratio"]) == ("not_judged", 10)


def test_a_sum_is_left_to_its_parts(compare):
    cards = [card("alpha", family_info=FAMILY | {"derived": {"both": ["encrypt", "decrypt"]}})]
    for seconds in 0.01, 0.02:
        write_run("results.sqlite", [job(effort=ONCE)], seconds=lambda _, s=seconds: s, cards=cards)
    total = row(compare(status=1), "both")
    assert (total["verdict"], total["ratio"]) == ("not_judged", pytest.approx(2))


def test_times_of_zero_are_survived(compare):
    write(0)
    write()
    assert row(compare(status=0))["verdict"] == "inconclusive"
    assert row(compare("2", "1", status=0))["verdict"] == "inconclusive"


def write_failure(status, operation):
    recorder = start("results.sqlite", [job()])
    recorder.record(0, CaseReport(0, 0, status, "another key", operation), concurrent_jobs=1)
    recorder.finish("finished")


@pytest.mark.parametrize(("status", "operation"), [("wrong", "decrypt"), ("timeout", None)])
def test_a_new_failure_is_one_regression_and_its_repair_an_improvement(compare, status, operation):
    write_run("results.sqlite", [job(effort=ONCE)])
    write_failure(status, operation=operation)
    write_failure("crashed", operation="setup")
    found = compare(status=1)
    assert [(r["before_status"], r["reason"]) for r in found["rows"]] == [
        ("ok", f"now {status}: another key")
    ]
    assert found["only_before"] == found["only_after"] == []
    assert [r["verdict"] for r in compare("2", "1", status=0)["rows"]] == ["improvement"]
    assert [r["verdict"] for r in compare("2", "3", status=0)["rows"]] == ["unchanged"]


def test_a_case_that_is_now_skipped_is_shown_but_is_no_failure(compare):
    write_run("results.sqlite", [job(effort=ONCE)])
    write_run("results.sqlite", [], skipped=[Skipped("alpha", "bn254", PARAMS, "n is too large")])
    (only,) = compare(status=0)["rows"]
    assert (only["verdict"], only["reason"]) == ("inconclusive", "now skipped: n is too large")
    compare("2", "2", status=2)


def test_rows_without_a_partner_are_listed(compare, capsys):
    write_run("results.sqlite", [job(effort=ONCE), job("beta", effort=ONCE)])
    write_run("results.sqlite", [job(subsets=(100, 7), effort=ONCE)])
    found = compare(status=0)
    assert {r["scheme"] for r in found["only_before"]} == {"beta"}
    assert {r["params"]["subset"] for r in found["only_after"]} == {7}
    main(["compare", "1", "2"])
    assert (
        "Only in B\n  alpha bn254 n=1k subset=7: encrypt, decrypt, header size\n"
        in capsys.readouterr().out
    )


def test_files_are_named_for_their_latest_run_or_with_an_id(compare, tmp_path):
    write(path="a:1")
    write(2, path="a:1")
    write(2, path="7")
    assert row(compare("a:1", "./7", status=0))["reason"] == "the same samples"
    compare("a:1:1", "./7", status=1)
    compare("1", "./7", "--db", "a:1", status=1)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["7", "a:1"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("1 2", "no row matches between run 1 of results.sqlite (alpha) and run 2"),
        ("1 3", "results.sqlite has no run 3"),
        ("1 results.sqlite:3", "results.sqlite has no run 3"),
        ("1 gone.sqlite", "there is no results file gone.sqlite"),
        ("1 2 --db gone.sqlite", "there is no results file gone.sqlite"),
        ("1 .", "is a folder"),
        ("1", "required: B"),
        ("1 1 --threshold much", "--threshold much is not a share"),
        ("1 1 --threshold=-5%", "is not a share"),
        ("1 1 --threshold nan", "is not a share"),
        ("1 1 --threshold 1.1", "Write 1.1% or 10%."),
    ],
)
def test_what_cannot_be_compared_is_one_error(unrelated_runs, capsys, arguments, said):
    shutil.copy(unrelated_runs, "results.sqlite")
    assert main(["compare", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("error:")) == ("", 1)
    assert said in printed.err


@pytest.mark.parametrize(
    "stored", ["[1,", '[1,false,[0],["x"],[],[]]', "[1,false,[0,1],[1],[],[]]"]
)
def test_rounds_that_cannot_be_read_are_one_error(capsys, stored):
    write()
    write(1.3)
    with closing(sqlite3.connect("results.sqlite")) as link, link:
        link.execute("UPDATE measurements SET by_round = ? WHERE id = 1", [stored])
    assert main(["compare", "1", "2"]) == 2
    assert "is malformed: a measurement's rounds" in capsys.readouterr().err


def test_the_table_ends_with_the_regressions_and_hides_what_is_equal(capsys):
    write(extra=[size(96)])
    write(1.3, extra=[size(96)])
    assert main(["compare", "1", "2"]) == 1
    *_, case, line, _, headline = printed = capsys.readouterr().out.splitlines()
    assert case == "alpha bn254 n=1k subset=100"
    assert " ".join(line.split()) == "encrypt 1.00 ms 1.30 ms 1.30x 1.29 to 1.31 takes 30% longer"
    assert headline == "1 regression, 1 unchanged, 1 not judged (threshold 5%)."
    assert "header" not in "".join(printed)
    main(["compare", "1", "2", "--all"])
    assert "header size" in capsys.readouterr().out


def test_a_closed_pipe_does_not_open_the_gate():
    write()
    write(1.3)
    reading, writing = os.pipe()
    os.close(reading)
    gate = subprocess.run(
        [sys.executable, "-m", "runner", "compare", "1", "2"], stdout=writing, check=False
    )
    os.close(writing)
    assert gate.returncode == 1


@pytest.mark.slow
def test_a_real_run_keeps_the_loop_and_sleeps_beside_each_sample_and_exports_neither(tmp_path):
    nap = "__import__('time').sleep(0.02)\n        t = rng.scalar()"
    scaffold(tmp_path, "mine", edits=[("t = rng.scalar()", nap)])
    measure("scheme=mine", "n=8", cwd=tmp_path)
    assert "reference_loop" not in {each["metric"] for each in export_rows("results.sqlite")}
    with open_results("results.sqlite") as results:
        side = Side(results, None)
    timed = [(each, read_by_round(each.by_round)) for each in side.rows if each.by_round]
    slept = (each for each, rounds in timed if rounds.slept)
    assert {row.operation for row in slept if "preempted" in row.flags} == {"encrypt"}
    assert all(min(rounds.loops) > 0 for _, rounds in timed)
