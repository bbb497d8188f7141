"""A case that cannot fit in memory is refused before it starts, with its estimate."""

import pytest

from runner.catalog.discovery import load_catalog
from runner.errors import UsageError
from runner.execute.capacity import fit_to_memory, require_a_case
from runner.spec.plan import make_plan
from tests.support.commands import measure, only, pairbench
from tests.support.plugins import builtin_catalog, scaffold

GIB = 2**30


def fitted(*keys, free=8 * GIB):
    catalog = builtin_catalog()
    return fit_to_memory(make_plan(list(keys), catalog), catalog, free)


def test_only_the_cases_that_do_not_fit_are_refused_and_they_reserve_nothing():
    plan, refusals = fitted("scheme=elgamal", "n=10M", "subset=[10,100%]")
    assert refusals == {
        (0, 1): "would need about 13.1 GiB of memory, more than the 8.00 GiB that are free"
    }
    assert plan.jobs[0].expected_memory < 4 * GIB
    require_a_case(plan, refusals)


def test_spec_of_which_nothing_fits_is_an_error():
    with pytest.raises(UsageError, match=r"no case can run: bgw05_special n=100M .* 83\.9 GiB"):
        require_a_case(*fitted("scheme=bgw05_special", "n=100M"))


@pytest.mark.parametrize(
    ("limit", "free", "room"),
    [
        ("550MB", 8 * GIB, None),
        ("550MB", 650 * 10**6, None),
        ("300MiB", 8 * GIB, "limits.memory=300 MiB"),
        ("300MiB", None, "limits.memory=300 MiB"),
        ("1TiB", GIB // 2, "the 512 MiB that are free"),
    ],
)
def test_under_a_limit_a_doubtful_case_is_tried(limit, free, room):
    plan, refusals = fitted("scheme=bgw05_special", "n=1M", f"limits.memory={limit}", free=free)
    assert [reason.partition("more than ")[2] for reason in refusals.values()] == [room][
        : bool(room)
    ]
    require_a_case(plan, refusals)


@pytest.mark.parametrize(
    ("option", "fits"), [((), True), (("a=2/3",), True), (("a=1",), False), (("a=0",), False)]
)
def test_estimate_follows_a_schemes_options(option, fits):
    _, refusals = fitted("scheme=zha20", "n=1M", *(f"options.zha20.{each}" for each in option))
    assert (not refusals) == fits


@pytest.mark.parametrize(
    ("formula", "expected"),
    [("2 * (n + 1e+3) + max(1, 2 + 3) + n", 8005), ("2^n", 2**80), ("n / (n - 2000) + 7", 7)],
)
def test_estimate_is_the_sum_of_the_terms_that_have_a_value(tmp_path, formula, expected):
    scaffold(tmp_path, "mine", card=[("family:", f"memory: {formula}\nfamily:")])
    (job,) = make_plan(["scheme=mine", "n=2000"], load_catalog(tmp_path)).jobs
    assert job.expected_memory == pytest.approx(100 * 2**20 + 9 * 32 + expected, rel=1e-12)


@pytest.mark.slow
def test_run_measures_the_rest_and_its_next_case_reports_the_setup(tmp_path):
    scaffold(tmp_path, "mine", card=[("family:", "memory: 10^(5 * subset)\nfamily:")])
    keys = "scheme=mine", "n=9", "subset=[4,1]"
    assert (
        "subset=4 message_size=32: refused" in pairbench(*keys, "dry_run=true", cwd=tmp_path).stdout
    )
    rows = measure(*keys, cwd=tmp_path, status=1)
    refused = only(rows, subset=4)
    assert refused["status"] == "out_of_memory"
    assert refused["reason"].startswith("not started: it would need about")
    assert only(rows, operation="setup", metric="time")["status"] == "ok"

    said = pairbench("scheme=mine", "n=9", "subset=4", "db=b.sqlite", cwd=tmp_path, status=2).stderr
    assert "would need about" in said
    assert not (tmp_path / "b.sqlite").exists()
