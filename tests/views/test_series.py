from fractions import Fraction

import pytest

from runner.results.reading import Selection, export_rows, open_results
from runner.results.shares import common_shares
from runner.views.charts.series import sweep
from tests.support.results import FAMILY, HOST, card, job, write_run

SUMS = {"round_trip": ["encrypt", "decrypt"], "first_message": ["setup", "encrypt"]}
SUMMING = [card("alpha", family_info=FAMILY | {"derived": SUMS})]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "r.sqlite"


def view(path, axis=None, **held):
    with open_results(path) as results:
        return sweep(results.rows(Selection(operations=["encrypt"], metrics=["time"])), axis, held)


def points(drawn):
    return {s.label: [tuple(row.params.values()) for row in s.rows] for s in drawn.series}


@pytest.mark.parametrize(
    ("pairs", "shares"),
    [
        ([(100, 1000), (1000, 10_000), (500, 1000), (5000, 10_000)], ["1/10", "1/2"]),
        ([(3, 7), (8, 22), (34, 100)], ["1/3"]),
        ([(1, 1000), (10, 10_000)], ["1/1000"]),
        ([(1, 10), (1, 100)], []),
    ],
)
def test_shares_are_recovered_from_counts(pairs, shares):
    assert common_shares(pairs) == [Fraction(share) for share in shares]


def test_a_share_is_held_as_a_share_while_its_whole_varies(path):
    write_run(path, [job(n=n, subsets=(5, n // 10, n // 2)) for n in (100, 1000)])
    assert points(view(path, subset="10%")) == {"alpha bn254": [(100, 10), (1000, 100)]}
    assert points(view(path, subset="5")) == {"alpha bn254": [(100, 5), (1000, 5)]}
    assert points(view(path, "subset", n="100")) == {
        "alpha bn254": [(100, 5), (100, 10), (100, 50)]
    }
    assert len(view(path, "nonsense", subset="nonsense").rows) == 2


def test_options_builds_and_hosts_each_get_a_line_of_their_own(path):
    cards = [card("alpha", options={"width": {"kind": "count"}})]
    write_run(path, [job(), job(options={"width": 4})], cards=cards)
    write_run(path, [job()], cards=cards, fingerprint="edited")
    write_run(path, [job()], cards=cards, host=HOST | {"cpu": "Another"})
    write_run(path, [job()], cards=cards)
    assert {series.label for series in view(path).series} == {
        "alpha bn254 (run 2)",
        "alpha bn254 (run 3)",
        "alpha bn254 (run 4)",
        "alpha bn254 width=4",
    }


def test_a_derived_time_adds_the_parts_of_its_own_case_and_their_intervals(path):
    jobs = [job(n=n, subsets=(1, 2)) for n in (10, 20)]
    write_run(path, jobs, seconds=lambda job: job.cases[0].params["n"], cards=SUMMING)
    for name in SUMS:
        rows = [row for row in export_rows(path) if row["operation"] == name]
        assert [tuple(row["params"].values()) for row in rows] == [
            (10, 1),
            (10, 2),
            (20, 1),
            (20, 2),
        ]
        assert [row["value"] for row in rows] == pytest.approx([20, 20, 40, 40])
        assert (rows[0]["ci_low"], rows[0]["ci_high"]) == pytest.approx((19.9, 20.1))


def test_derived_times_neither_mix_runs_nor_repeat_when_resumed(path):
    write_run(path, [job()], seconds=lambda _: 1, cards=SUMMING)
    write_run(path, [job()], seconds=lambda _: 5, cards=SUMMING)
    write_run(path, [job()], resume=True, cards=SUMMING)

    def sums(run):
        return [round(r["value"]) for r in export_rows(path, run) if r["operation"] == "round_trip"]

    assert (sums("all"), sums(3)) == ([2, 10], [10])


def test_pages_of_any_size_add_up_to_all_rows(path):
    write_run(path, [job(subsets=(1, 2, 3))], cards=SUMMING)
    with open_results(path) as results:
        everything = results.rows(Selection())
        for size in (1, 4, 17):
            pages = [results.rows(Selection(), start, size) for start in range(0, 40, size)]
            assert [row for page in pages for row in page] == everything
