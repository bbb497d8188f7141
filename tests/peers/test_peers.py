"""The logic of `make peers`. Nothing here builds a peer."""

import re
import sys
from pathlib import Path

import pytest

import peers
from peers import driver
from peers.__main__ import main
from peers.comparison import Round, compare
from peers.costs import steady_cost
from peers.ours import Ours
from peers.suites import PRIMITIVES, Row, Suite, load_suites
from peers.table import print_table, summary
from runner.catalog.discovery import load_catalog
from runner.errors import PairbenchError
from runner.jobs import Effort
from runner.stats.host_speed import PRESUMED

EFFORT = Effort("test", rounds=1, warm_up=0, shortest_sample=0, samples=3, budget=1)
SUITES = {
    PRIMITIVES: Suite(peer="blst", curve="c", rows={"hash": Row(), "mul": Row(), "other": Row()}),
    "scheme": Suite(
        peer="blst",
        curve="c",
        rows={"sign": Row(plus=["write"], rests_on=["hash", "mul"], note="Theirs checks less.")},
    ),
}
PRIMITIVE_ROUND = Round({"hash": 10, "mul": 10, "other": 10}, {"hash": 13, "mul": 11, "other": 30})
FAKE_DRIVER = """
import sys
for operation, seconds in ("cheap", 1e-3), ("dear", 1e3):
    print(operation, flush=True)
    while calls := int(input()):
        print("ready", flush=True)
        input()
        print(calls * seconds, calls * seconds, flush=True)
        input()
        if operation in sys.argv:
            sys.exit(f"{operation} gave a wrong result")
        print("verified", flush=True)
"""


def lines_for(ratios):
    signing = [Round({"sign": 100}, {"sign": 100 * ratio - 5, "write": 5}) for ratio in ratios]
    return compare(SUITES, {PRIMITIVES: [PRIMITIVE_ROUND] * 6, "scheme": signing}, yardstick=10)


def test_a_slow_spell_and_another_process_change_no_cost():
    slow = 2**PRESUMED
    steady = steady_cost([3, 3, 3], [3.1, 3.1, 3.1], [1, 1, 1])
    assert steady_cost([3 * slow] * 3, [4 * slow] * 3, [2, 2, 2]) == pytest.approx(steady)
    assert steady_cost([9, 9, 9], [3, 3, 3], [1, 1, 1]) == pytest.approx(steady)


def test_a_row_sums_our_operations_and_their_preparations_in_yardsticks():
    ours = {"sign": 30, "write": 20, "prepare_sign": 70, "prepare_write": 10, "prepare_other": 999}
    (line,) = compare(SUITES, {"scheme": [Round({"sign": 100}, ours)]}, yardstick=10)
    assert (line.peer, line.ours, line.prepare, line.ratio) == (10, 5, 8, 0.5)
    assert (line.interval, line.verdict) == (None, None)
    assert summary([line]) == "A verdict takes 6 rounds."


@pytest.mark.parametrize(
    ("ratios", "verdict"),
    [
        ([0.8, 0.9] * 3, "faster"),
        ([0.9, 1.1] * 3, "level"),
        ([1.2, 1.25] * 3, "within"),
        ([1.35, 1.4] * 3, "slower"),  # though within the ratio of a primitive that it does not use
    ],
)
def test_an_operation_may_lag_only_as_far_as_a_primitive_under_it(ratios, verdict):
    line = lines_for(ratios)[-1]
    assert (line.verdict, line.allowance) == (verdict, ("hash", 1.3))


def test_the_table_gives_the_ratio_that_excuses_a_row_and_the_notes(capsys):
    print_table(lines_for([1.2] * 6), SUITES, "Conditions.")
    printed = capsys.readouterr().out
    assert re.search(r"sign \+ write +10 +12 +- +1.20 +1.20-1.20 +within hash's 1.30", printed)
    assert "- sign: Theirs checks less." in printed
    assert "Of 1 scheme operations, 0 are faster, 0 level, 1 within" in printed


def test_a_driver_is_sampled_operation_by_operation():
    costs = driver.measure([sys.executable, "-c", FAKE_DRIVER], EFFORT)
    assert list(costs) == ["cheap", "dear"]
    assert 0 < costs["cheap"] < costs["dear"]


def test_a_driver_with_a_wrong_result_gives_no_timing():
    with pytest.raises(PairbenchError, match=r"failed: dear gave a wrong result$"):
        driver.measure([sys.executable, "-c", FAKE_DRIVER, "dear"], EFFORT)


def test_our_side_times_only_what_a_suite_names():
    suite = Suite(curve="bn254", params={"n": 3, "threshold": 2}, rows={"verify": Row()})
    costs = Ours("bls04", suite, load_catalog(), EFFORT).measure(0, None)
    assert {name for name in costs if not name.startswith("prepare_")} == {"verify"}
    assert costs["verify"] > 0 and costs["prepare_verify"] > 0


def test_suites_name_what_exists_and_every_crate_is_pinned_exactly():
    catalog, suites = load_catalog(), load_suites()
    manifest = (Path(peers.__file__).parent / "drivers/Cargo.toml").read_text()
    for name, suite in suites.items():
        assert suite.our_operations <= set(catalog.scheme(name).depends)
        assert all(set(row.rests_on) <= set(suites[PRIMITIVES].rows) for row in suite.rows.values())
        assert f'"={driver.pinned_version(suite.peer)}"' in manifest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["blst"], "no suite blst: choose from primitives"), (["--rounds=0"], "0 is less than 1")],
)
def test_bad_arguments_are_refused_before_anything_is_built(arguments, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert message in capsys.readouterr().err
