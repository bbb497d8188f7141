"""Floors of operations whose counts and prices are known."""

import json
import re
import shlex

import pytest

from runner.catalog.discovery import load_catalog
from runner.cli.main import main
from runner.prediction.host_prices import measured_speeds, primitive_times
from runner.results.reading import open_results
from runner.spec.plan import make_plan
from runner.stats.host_speed import PRESUMED
from tests.support.commands import measure, only
from tests.support.priced import LOOP, alpha, primitives, timing, write
from tests.support.results import HOST

WORK = (
    timing("setup", 0.03, g1_mul=95, g1_add=500),  # a floor of 10 ms
    timing("encrypt", 0.002, g1_mul=10, g1_add=1000),  # at its floor
    timing("decrypt", 0.0005, g1_mul=1),
    timing("keygen", 0.004),
)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "results.sqlite"


@pytest.fixture
def floor(db, capsys):
    def run(*arguments, status=0):
        assert main(["floor", "--db", str(db), *arguments]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def by_operation(floor, *arguments):
    rows = json.loads(floor("--format", "json", *arguments))["floors"]
    return {row["operation"]: row for row in rows}


def test_a_floor_is_the_counts_at_the_runs_own_prices(db, floor):
    write(db, alpha(*WORK), primitives())
    write(db, alpha(*WORK), primitives(slower=2))
    first = by_operation(floor, "--run", "1")
    assert set(first) == {"setup", "encrypt", "decrypt", "keygen"}
    assert first["setup"]["parts"] == pytest.approx({"g1_mul": 0.0095, "g1_add": 0.0005}, rel=1e-4)
    assert (first["setup"]["floor"], first["setup"]["ratio"]) == pytest.approx((0.01, 3), rel=1e-4)
    assert by_operation(floor)["setup"]["ratio"] == pytest.approx(1.5, rel=1e-4)
    printed = floor("--run", "1")
    assert re.search(r"setup +30.0 ms +10.0 ms +3.00x +g1_mul 95% *\n", printed)
    assert re.search(r"keygen +4.00 ms +- +- +counts nothing", printed)


def test_a_change_of_the_hosts_speed_is_no_overhead(db, floor):
    """The speed flips in mid-measurement, and one sample's loop missed that."""
    slow = 2**PRESUMED
    times, loops = [0.01] * 2 + [0.01 * slow] * 3, [LOOP] * 3 + [2 * LOOP] * 2
    write(db, alpha(timing("setup", times, loops=loops, g1_mul=100)), primitives())
    setup = by_operation(floor)["setup"]
    assert (setup["measured"], setup["ratio"]) == pytest.approx((0.01 * slow, 1), rel=1e-4)


def test_filters_keep_what_is_slow_and_not_known_to_be_near_its_floor(db, floor):
    write(db, alpha(*WORK), primitives())
    limits = "--over-time", "1ms", "--over-ratio", "1.5"
    assert set(by_operation(floor, *limits[:2])) == {"setup", "encrypt", "keygen"}
    assert set(by_operation(floor, *limits[2:])) == {"setup", "decrypt", "keygen"}
    assert set(by_operation(floor, "broadcast", *limits)) == {"setup", "keygen"}
    assert "2 of 4 operations" in floor(*limits)


def test_a_count_without_a_price_is_named_and_gives_no_floor(db, floor):
    write(db, alpha(timing("setup", 0.03, g1_mul=95, g2_hash=1)), primitives())
    setup = by_operation(floor, "--over-ratio", "100")["setup"]
    assert (setup["floor"], setup["ratio"]) == (None, None)
    assert setup["no_ratio"] == "no price for g2_hash"
    assert "no price for g2_hash" in floor()


def test_a_run_without_primitives_gets_the_commands_that_price_it(db, floor, tmp_path):
    write(db, alpha(*WORK, curve="p256"), primitives("bn254"))
    assert by_operation(floor)["setup"]["floor"] is None
    timing_them, pricing = map(shlex.split, re.findall("`pairbench (.*?)`", floor()))
    plan = make_plan(timing_them, load_catalog(tmp_path))
    assert {(job.scheme, job.curve) for job in plan.jobs} == {("primitives", "p256")}
    assert plan.db == str(db)

    write(db, primitives("p256", slower=3))
    assert by_operation(floor, *pricing[1:], "2")["setup"]["ratio"] == pytest.approx(1, rel=1e-4)
    assert "no operation of a scheme" in floor()


def test_another_hosts_primitives_are_no_prices(db, floor):
    write(db, primitives(), host=HOST | {"cpu": "Another CPU"})
    write(db, alpha(*WORK))
    assert "run 1 timed no primitives on the host of run 2" in floor("--prices", "1", status=2)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("alpah", "alpah is not in run 1"),
        ("--run 7", "has no run 7"),
        ("--prices 7", "has no run 7"),
        ("--over-time 1", "--over-time 1 is not a time"),
        ("--over-time 1KB", "--over-time 1KB is not a time"),
        ("--over-ratio nan", "--over-ratio nan is not a ratio"),
        ("--over-ratio 2ms", "--over-ratio 2ms is not a ratio"),
    ],
)
def test_a_bad_argument_is_named(db, floor, arguments, said):
    write(db, alpha(*WORK), primitives())
    assert said in floor(*arguments.split(), status=2)


def test_the_experiment_has_every_scheme_on_its_default_curve_with_its_prices(tmp_path):
    catalog = load_catalog(tmp_path)
    plan = make_plan(["+experiment=floors"], catalog)
    assert (plan.skipped, plan.notes) == ([], [])
    planned = {(job.scheme, job.curve) for job in plan.jobs}
    for name, scheme in catalog.schemes.items():
        curve = next(iter(scheme.card.curves), None)
        assert (name, curve) in planned
        # Work modulo N is counted in products of words, which cost the same on any curve.
        assert curve is None or curve.startswith("rsa") or ("primitives", curve) in planned


@pytest.mark.slow
def test_all_that_real_schemes_count_has_a_price(db, floor):
    schemes = "scheme=[bgw05_general,del07,skdc,primitives]"
    measure(schemes, "n=20", "terms=2", "pairs=1", f"db={db}", cwd=db.parent)
    rows = json.loads(floor("--format", "json"))["floors"]
    assert {row["no_ratio"] for row in rows} == {None, "counts nothing"}
    (decrypt,) = (r for r in rows if (r["scheme"], r["operation"]) == ("bgw05_general", "decrypt"))
    assert set(decrypt["parts"]) >= {"pairing", "pairing_fixed", "final_exp", "box"}


def test_a_long_sum_is_priced_by_the_primitive_of_its_size(tmp_path):
    rows = measure("scheme=primitives", "terms=2", "pairs=1", "curve=p256", cwd=tmp_path)
    terms = only(rows, operation="g1_sum_long", metric="count_g1_sum")["value"]
    with open_results(tmp_path / "results.sqlite") as results:
        speeds = measured_speeds(primitive_times(results))["p256"]
    assert set(speeds["g1_sum"]) == {2, terms}
    assert "g1_sum_long" not in speeds
