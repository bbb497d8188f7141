"""Claims files, the verdicts on synthetic rows, and `pairbench reproduce`."""

import json
import math
from pathlib import Path

import pytest

from runner.catalog.cards import Card
from runner.cli.main import main
from runner.cli.verbs.reproduce import plan_papers
from runner.errors import UsageError
from runner.papers.claims.checks import EXPONENT_MARGIN
from runner.papers.claims.coverage import check_coverage
from runner.papers.claims.reading import chosen_files, claims_files, read_paper
from runner.papers.claims.verdicts import judge
from runner.render.terminal.view import print_view
from runner.reports import CaseReport, Reading
from runner.results.reading import open_results
from runner.spec.cases import plan_cases
from runner.stats import ratio_of
from runner.views.papers import verdicts_view
from tests.support.commands import pairbench
from tests.support.plugins import builtin_catalog
from tests.support.results import HOST, card, job, report, start, write_run

HEAD = """\
title: A paper
citation: Doe and Roe, 2024
machine: an abacus
grid: [{scheme: [bgw05_special, wat09], curve: bn254, n: [10, 100], subset: 5}]
at: {curve: bn254, subset: 5, n: 100, operation: encrypt}
conclusion: {says: Choose the first., rests_on: [first]}
claims:
  first:
    says: Something is so.
    source: Table 2
    tests:
"""
FIRST_TEST_LINE = HEAD.count("\n") + 1


def write_claims(folder, *tests, more=""):
    path = folder / "conf" / "claims" / "doe24.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(HEAD + "".join(f"      - {{{test}}}\n" for test in tests) + more)
    return path


def seconds(planned):
    """alpha is linear, beta constant, and gamma is alpha but for 0.3%."""
    n = planned.cases[0].params["n"]
    return {"alpha": n * 1e-4, "beta": 0.04, "gamma": n * 1.003e-4}[planned.scheme]


def write_rows(path, schemes=("alpha", "beta", "gamma"), **options):
    jobs = [job(scheme, n, subsets=[5]) for scheme in schemes for n in (10, 100)]
    return write_run(path, jobs, **{"seconds": seconds} | options)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("claims") / "results.sqlite"
    write_rows(path)
    return path


@pytest.fixture
def verdict_on(db, tmp_path):
    def judged(*tests, db=db, run=None, more=""):
        with open_results(db) as results:
            return judge(results, read_paper(write_claims(tmp_path, *tests, more=more)), run)

    return judged


SIZE = "value: {scheme: alpha, operation: header}"
GROWTH = "growth: {scheme: alpha, n: [10, 100]}"
RATIO = "ratio: {scheme: [beta, alpha]}"


@pytest.mark.parametrize(
    ("test", "verdict", "measured"),
    [
        (f"{SIZE}, published: 96 B", "holds", "96 B"),
        (f"{SIZE}, published: 98 B", "differs", "96 B"),
        (f"{SIZE}, published: 98 B, within: 5%", "holds", "96 B"),
        (f"{SIZE}, published: <=96 B", "holds", "96 B"),
        (f"{SIZE}, published: <96 B", "differs", "96 B"),
        (f"{SIZE}, published: 50 to 70 B", "differs", "96 B"),
        ("value: {scheme: alpha}, published: <11 ms", "holds", "10.0 ms"),
        ("value: {scheme: alpha}, published: '>11 ms'", "differs", "10.0 ms"),
        ("value: {scheme: delta}, published: <11 ms", "not run", ""),
        ("value: {scheme: alpha, curve: p256}, published: <11 ms", "not run", ""),
        ("value: {scheme: alpha, subset: null}, published: <11 ms", "not run", ""),
        ("value: {scheme: alpha}, published: 96 B", "not run", ""),
        (f"{RATIO}, published: 3", "holds", "4.00x"),
        (f"{RATIO}, published: 2.5", "differs", "4.00x"),
        (f"{RATIO}, published: 2.5, within: 2x", "holds", "4.00x"),
        (f"{RATIO}, published: 2.83", "inconclusive", "4.00x"),
        ("ratio: {scheme: [gamma, alpha]}, published: 1", "holds", "1.00x"),
        ("ratio: {scheme: [gamma, alpha]}, published: 1.3", "differs", "1.00x"),
        ("ratio: {scheme: [gamma, alpha]}, published: 0.8", "differs", "1.00x"),
        ("value: {scheme: alpha}, published: <10.01 ms", "inconclusive", "10.0 ms"),
        ("order: {scheme: [alpha, gamma]}", "inconclusive", "10.0 ms < 10.0 ms"),
        ("order: {scheme: [gamma, alpha]}", "inconclusive", "10.0 ms > 10.0 ms"),
        (f"{GROWTH}, published: 0.75", "inconclusive", "n^1.00"),
        (f"{RATIO}, published: 9", "differs", "4.00x"),
        (f"{RATIO}, published: 3, within: 1.2x", "differs", "4.00x"),
        (f"{RATIO}, published: '>3'", "holds", "4.00x"),
        ("ratio: {scheme: [beta, delta]}, published: 3", "not run", ""),
        ("ratio: {scheme: beta, operation: [encrypt, header]}, published: 3", "not run", ""),
        ("order: {scheme: [alpha, beta]}", "holds", "10.0 ms < 40.0 ms"),
        ("order: {scheme: [beta, alpha]}", "differs", "40.0 ms > 10.0 ms"),
        ("order: {scheme: [alpha, beta], operation: header}", "differs", "96 B = 96 B"),
        ("order: {scheme: [alpha, beta], n: 1k}", "not run", ""),
        (f"{GROWTH}, published: 1", "holds", "n^1.00"),
        (f"{GROWTH}, published: 0.5", "differs", "n^1.00"),
        (f"{GROWTH}, published: 0.5, within: 0.6", "holds", "n^1.00"),
        (f"{GROWTH}, published: <0.9", "differs", "n^1.00"),
        ("growth: {scheme: beta, n: [10, 100]}, published: 0", "holds", "n^0.00"),
        ("growth: {scheme: alpha, n: [10, 100, 1k]}, published: 1", "not run", ""),
        ("growth: {scheme: beta, operation: setup, subset: [5, 6]}, published: 0", "not run", ""),
    ],
)
def test_each_kind_of_test_gives_each_verdict(verdict_on, test, verdict, measured):
    paper = verdict_on(test)
    (finding,) = paper.claims[0].findings
    assert (finding.verdict, finding.measured, paper.conclusion) == (
        verdict,
        measured or None,
        verdict,
    )
    assert bool(finding.why) == (verdict != "holds")


def test_an_order_that_is_reversed_within_noise_does_not_hold(verdict_on):
    paper = verdict_on("order: {scheme: [gamma, alpha]}, if_differs: No.")
    (finding,) = paper.claims[0].findings
    assert finding.rows[0].value > finding.rows[1].value
    assert (finding.verdict, paper.conclusion) == ("inconclusive", "inconclusive")
    assert finding.why == "The two figures are within noise of each other."
    assert paper.grounds == "It rests on: first (inconclusive)."


@pytest.mark.parametrize(
    ("operation", "change", "verdict"),
    [
        ("header", 1, "holds"),
        ("header", 1.05, "differs"),
        ("encrypt", 1.5, "holds"),
        ("encrypt", 3, "differs"),
    ],
)
def test_constant_bounds_the_change_over_the_whole_range(
    verdict_on, tmp_path, operation, change, verdict
):
    def figure(planned):
        return 100 * (change if planned.cases[0].params["n"] > 10 else 1)

    jobs = [job("alpha", n, subsets=[5]) for n in (10, 10_000)]
    write_run(tmp_path / "wide.sqlite", jobs, seconds=figure, size=figure)
    test = f"growth: {{scheme: alpha, operation: {operation}, n: [10, 10k]}}, published: 0"
    assert verdict_on(test, db=tmp_path / "wide.sqlite").conclusion == verdict


def test_a_total_adds_every_way_to_compute_its_operation_and_may_be_zero(verdict_on, tmp_path):
    planned = job("alpha", 100, subsets=[5])
    counts = {"g1_mul": 1, "g1_fixed": 2, "g1_mul_batch": 4, "g1_msm": 1, "g1_msm_terms": 8}
    counts |= {"g1_fixed_batch": 16, "g1_sum": 99, "pairing": 1, "pairing_fixed": 2}
    extra = [
        Reading("encrypt", f"count_{name}", "", planned.cases[0].params, [count], exact=True)
        for name, count in counts.items()
    ]
    recorder = start(tmp_path / "counts.sqlite", [planned])
    recorder.record(0, report(planned, extra=extra), concurrent_jobs=1)
    recorder.finish("finished")
    paper = verdict_on(
        "value: {scheme: alpha}, each: {metric: [g1_powers, pairings, g2_powers]}, published: 3",
        "value: {scheme: alpha, operation: decrypt, metric: pairings}, published: 0",
        "value: {scheme: beta, metric: pairings}, published: 0",
        db=tmp_path / "counts.sqlite",
    )
    assert [(finding.value, finding.verdict) for finding in paper.claims[0].findings] == [
        (31, "differs"),
        (3, "holds"),
        (0, "differs"),
        (0, "holds"),
        (None, "not run"),
    ]


STAND_IN = {"kind": "stand_in", "note": "It is ours."}


@pytest.mark.parametrize("order", ["[alpha, beta]", "[beta, alpha]"])
def test_a_stored_stand_in_neither_proves_nor_refutes_a_claim(verdict_on, tmp_path, order):
    write_rows(path := tmp_path / "ours.sqlite", cards=[card("beta", caveats=[STAND_IN])])
    paper = verdict_on(f"order: {{scheme: {order}}}", f"{SIZE}, published: 1 B", db=path)
    assert [finding.verdict for finding in paper.claims[0].findings] == ["not testable", "differs"]
    assert (paper.conclusion, paper.lacks_rows) == ("not testable", False)
    assert paper.claims[0].reasons[0].endswith("stand-in for the paper's scheme: beta.")


@pytest.mark.parametrize("scheme", ["beta", "delta"])
def test_the_installed_card_marks_a_stand_in_that_the_file_does_not(db, tmp_path, scheme):
    paper = read_paper(write_claims(tmp_path, f"order: {{scheme: [alpha, {scheme}]}}"))
    with open_results(db) as results:
        judged = judge(results, paper, cards={scheme: Card.read(card(scheme, caveats=[STAND_IN]))})
    assert judged.conclusion == "not testable"


def test_the_terminal_names_each_verdict_and_counts_them(verdict_on, capsys):
    more = "  other: {says: More., source: '3', untested: No board.}"
    print_view(verdicts_view([verdict_on(f"{RATIO}, published: 2.83", more=more)]))
    printed = " ".join(capsys.readouterr().out.split())
    for part in (
        "[inconclusive] Something is so.",
        "The noise allows 3.98x to 4.02x, and the paper needs 2.00x to 4.00x.",
        "[not testable] More.",
        "[inconclusive] Conclusion: Choose the first. It rests on: first (inconclusive).",
        "holds differs inconclusive not testable not run doe24 inconclusive 0 0 1 1 0",
    ):
        assert part in printed


def write_rounds(path, by_scheme):
    """Each scheme's rounds of `encrypt`, as the time, the CPU time and the reference loop."""
    jobs = [job(scheme, 100, subsets=[5]) for scheme in by_scheme]
    recorder = start(path, jobs)
    for index, planned in enumerate(jobs):
        params = planned.cases[0].params
        for number, (wall, cpu, loop) in enumerate(by_scheme[planned.scheme]):
            flags = ["preempted"] * (wall > 2 * cpu)
            clocks = {"time": wall, "cpu_time": cpu, "reference_loop": loop}
            readings = [
                Reading("encrypt", metric, "s", params, [value] * 10, flags=flags)
                for metric, value in clocks.items()
            ]
            recorder.record(
                index, CaseReport(0, number, "ok", readings=readings), concurrent_jobs=1
            )
    recorder.finish("finished")
    return path


@pytest.mark.parametrize(
    ("test", "of_six_rounds"),
    [
        ("order: {scheme: [alpha, beta]}", "holds"),
        ("order: {scheme: [beta, alpha]}", "differs"),
        (f"{RATIO}, published: '>1.1'", "holds"),
        ("value: {scheme: beta}, published: <13 ms", "holds"),
    ],
)
def test_one_process_decides_no_near_thing(verdict_on, tmp_path, test, of_six_rounds):
    for rounds, verdict in ((6, of_six_rounds), (1, "inconclusive")):
        times = {"alpha": [(0.01, 0.01, 5e-6)] * rounds, "beta": [(0.012, 0.012, 5e-6)] * rounds}
        db = write_rounds(tmp_path / f"{rounds}.sqlite", times)
        assert verdict_on(test, db=db).conclusion == verdict


@pytest.mark.parametrize(("cpu", "verdict"), [(0.01, "holds"), (0.1, "differs")])
def test_on_a_busy_machine_cpu_time_is_judged(verdict_on, tmp_path, cpu, verdict):
    times = {"alpha": [(0.5, cpu, 5e-6)] * 6, "beta": [(0.04, 0.04, 5e-6)] * 6}
    paper = verdict_on(f"{RATIO}, published: 4", db=write_rounds(tmp_path / "busy.sqlite", times))
    assert paper.conclusion == verdict
    assert paper.notes[-1].startswith("The machine was busy")


def test_a_slow_spell_of_the_host_does_not_refute_a_claim(verdict_on, tmp_path):
    """The two cost the same, but all of beta's rounds met a host at half its speed."""
    times = {"alpha": [(0.01, 0.01, 5e-6)] * 6, "beta": [(0.018, 0.018, 10e-6)] * 6}
    db = write_rounds(tmp_path / "slow.sqlite", times)
    (finding,) = verdict_on(f"{RATIO}, published: 1", db=db).claims[0].findings
    assert finding.low < 1 < finding.high
    assert finding.verdict != "differs"
    assert verdict_on("order: {scheme: [alpha, beta]}", db=db).conclusion == "inconclusive"


def test_an_exponents_interval_is_that_of_the_ratio_of_its_rows(verdict_on):
    (finding,) = verdict_on(f"{GROWTH}, published: 1").claims[0].findings
    ratio = ratio_of(*finding.rows)
    assert ratio.low < ratio.high
    assert [finding.low, finding.high] == pytest.approx(
        [math.log10(ratio.low), math.log10(ratio.high)]
    )


@pytest.mark.parametrize(
    ("rest", "reasons"),
    [
        ("published: 4, if_lower: Less., if_higher: More.", []),
        ("published: 20, if_lower: Less., if_higher: More.", ["Less."]),
        ("published: 1, if_lower: Less., if_higher: More.", ["More."]),
        ("published: 1, if_lower: Less.", ["The claims file knows of no cause for this."]),
    ],
)
def test_an_explanation_is_given_only_where_it_applies(verdict_on, rest, reasons):
    assert verdict_on(f"{RATIO}, {rest}").claims[0].reasons == reasons


def test_each_repeats_a_test_and_an_order_is_judged_pair_by_pair(verdict_on):
    claim = verdict_on(
        "growth: {n: [10, 100]}, each: {scheme: [alpha, beta]}, published: [1, 1]",
        "order: {scheme: [alpha, alpha, beta], n: [100, 10, 10]}, published: [1 s, 2 s, 3 s]",
    ).claims[0]
    assert [(f.label, f.check.published, f.verdict) for f in claim.findings] == [
        ("alpha encrypt: n=10, n=100", "n^1", "holds"),
        ("beta encrypt: n=10, n=100", "n^1", "differs"),
        ("alpha encrypt: n=100 < n=10", "1.00 s < 2.00 s", "differs"),
        ("encrypt n=10: alpha < beta", "2.00 s < 3.00 s", "holds"),
    ]


def test_a_claim_holds_only_if_all_was_run_and_the_conclusion_follows_its_own_claims(verdict_on):
    holds, lacking = f"{SIZE}, published: 96 B", "value: {scheme: delta}, published: 1 s"
    assert verdict_on(holds, lacking).conclusion == "not run"
    assert verdict_on(holds, lacking, f"{SIZE}, published: 1 B").conclusion == "differs"
    close = "order: {scheme: [alpha, gamma]}"
    assert verdict_on(holds, close).conclusion == "inconclusive"
    assert verdict_on(close, lacking).conclusion == "not run"
    paper = verdict_on(holds, more="  other: {says: More., source: '3', untested: No board.}")
    assert (paper.conclusion, paper.tally["holds"], paper.tally["not testable"]) == ("holds", 1, 1)
    assert paper.claims[1].reasons == ["No board."]


def test_times_are_compared_within_the_latest_run_that_has_both(verdict_on, tmp_path):
    path, order = tmp_path / "runs.sqlite", "order: {scheme: [alpha, beta]}"
    write_rows(path, seconds=lambda planned: 1 / seconds(planned))
    write_rows(path)
    write_rows(path, ["alpha"], seconds=lambda planned: 9)
    latest = verdict_on(order, db=path)
    assert (latest.conclusion, latest.runs, latest.machines) == (
        "holds",
        [2],
        ["bench (Example CPU)"],
    )
    assert verdict_on(order, db=path, run=1).conclusion == "differs"
    (reason,) = verdict_on(order, db=path, run=3).claims[0].reasons
    assert reason.startswith("Run 3 has no row for beta bn254 encrypt")


def test_times_of_two_machines_are_never_compared(verdict_on, tmp_path):
    path, order = tmp_path / "hosts.sqlite", "order: {scheme: [alpha, beta]}"
    write_rows(path, ["alpha"])
    write_rows(path, ["beta"], host=HOST | {"name": "other"})
    assert verdict_on(order, db=path).claims[0].reasons == [
        "No one machine measured all of its rows."
    ]
    sizes = "ratio: {scheme: [alpha, beta], operation: header}, published: 1"
    assert verdict_on(sizes, db=path).conclusion == "holds"
    write_rows(path, ["beta"])
    assert verdict_on(order, db=path).runs == [1, 3]


@pytest.mark.parametrize("operation", [None, "decrypt"])
def test_a_failed_case_is_not_run_with_its_reason(verdict_on, tmp_path, operation):
    recorder = start(tmp_path / "failed.sqlite", [job("alpha", 100, subsets=[5])])
    failure = CaseReport(0, 0, "wrong", "an outsider decrypted", operation=operation)
    recorder.record(0, failure, concurrent_jobs=1)
    recorder.finish("finished")
    claim = verdict_on(f"{SIZE}, published: 96 B", db=tmp_path / "failed.sqlite").claims[0]
    assert claim.verdict == "not run"
    assert claim.reasons == ["alpha is marked wrong: an outsider decrypted"]


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    """The plan of HEAD's grid, and its cards."""
    catalog = builtin_catalog()
    paper = read_paper(write_claims(tmp_path_factory.mktemp("grid"), f"{SIZE}, published: 1 B"))
    plan = plan_cases(paper.grid, [], catalog)
    return plan, {job.scheme: catalog.scheme(job.scheme).snapshot() for job in plan.jobs}


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("valeu: {scheme: wat09}", "Did you mean value?"),
        ("published: 1 s", "needs a test of one kind"),
        ("value: {scheme: wat09}, order: {n: [1, 2]}", "needs a test of one kind"),
        ("value: wat09, published: 1 s", "must hold `key: value` lines"),
        ("value: {}, published: 1 s", "names no row"),
        ("value: {n: 10}, published: 1 s", "names no scheme"),
        ("value: {scheme: wat09}", "has no published figure"),
        ("value: {scheme: wat09}, published: fast", "published=fast"),
        ("value: {scheme: wat09}, published: [1 s, 2 s]", "published must be one value"),
        ("value: {scheme: wat09}, published: 1 s, within: 3", "is not a tolerance"),
        ("value: {scheme: wat09}, published: 1 s, if_differs: No.", "does not apply"),
        ("value: {scheme: wat09}, published: 96 B", "is not a time"),
        ("value: {scheme: [wat09, gw19]}, published: 1 s", "put the list under `each`"),
        ("value: {scheme: wat09}, each: {n: [10, 100]}, published: [1 s]", "1 items for the 2"),
        ("value: {scheme: wat09, operation: header, metric: pairings}, published: 1", "counts"),
        ("value: {scheme: wat9}, published: 1 s", "Did you mean wat09?"),
        ("value: {scheme: wat09, curve: bn245}, published: 1 s", "Did you mean bn254?"),
        ("value: {scheme: wat09, operation: encript}, published: 1 s", "Did you mean encrypt?"),
        ("value: {scheme: wat09, subst: 5}, published: 1 s", "Did you mean subset?"),
        ("value: {scheme: wat09, n: many}, published: 1 s", "n=many"),
        ("value: {scheme: wat09, n: 1k}, published: 1 s", "the grid does not measure"),
        ("value: {scheme: wat09, device: esp32}, published: 1 s", "the grid does not measure"),
        ("ratio: {scheme: wat09, n: [1, 2, 3]}, published: 1", "must name two rows"),
        ("ratio: {scheme: wat09, n: [10, 100]}, published: 2 ms", "has no unit"),
        ("order: {scheme: [wat09, gw19], n: [1, 2, 3]}", "is not as long as"),
        ("order: {scheme: wat09, n: [10, 100]}, published: [2 s, 1 s]", "do not follow the order"),
        ("growth: {scheme: [wat09, bgw05_special]}, published: 1", "nothing grows with the scheme"),
        ("growth: {scheme: wat09, operation: setup, subset: [1, 5]}, published: 0", "with itself"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(tmp_path, grid, test, said):
    with pytest.raises(UsageError) as raised:
        check_coverage(read_paper(write_claims(tmp_path, test)), *grid)
    assert said in str(raised.value)
    assert f"doe24.yaml, line {FIRST_TEST_LINE})" in raised.value.message


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("rests_on: [first]", "rests_on: [frist]", "line 6"),
        ("n: [10, 100]", "n: [10, lots]", "line 4"),
        ("grid: [{", "grid: [{seed: 2, ", "line 4"),
        ("    source: Table 2\n", "", "line 8"),
    ],
)
def test_a_mistake_outside_the_tests_has_its_line_too(tmp_path, old, new, said):
    path = write_claims(tmp_path, "value: {scheme: wat09}, published: 1 s")
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(UsageError, match=f"doe24.yaml, {said}"):
        plan_papers([read_paper(path)], [], builtin_catalog())


def test_every_builtin_claim_speaks_of_rows_in_its_grids_plan(tmp_path):
    assert set(claims_files(tmp_path)) == {"chtv22", "gkpw24", "guillevic13", "prantl22", "senn23"}
    papers = list(map(read_paper, chosen_files(tmp_path, [])))
    plan = plan_papers(papers, [], builtin_catalog())
    checks = [check for paper in papers for claim in paper.claims for check in claim.checks]
    assert not plan.skipped
    # No scheme is measured in vain, and no claim has a wider tolerance than the usual one.
    assert {job.scheme for job in plan.jobs} == {s.scheme for c in checks for s in c.subjects}
    assert all(c.kind == "growth" and c.within < EXPONENT_MARGIN for c in checks if c.within)


def test_the_manuals_example_is_a_valid_file(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/reference/reproduce.md").read_text()
    (path := tmp_path / "doe24.yaml").write_text(manual.split("```yaml")[1].split("```")[0])
    plan = plan_papers([read_paper(path)], [], builtin_catalog())
    assert len(plan.jobs) == 4


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["sen23"], "Did you mean senn23?"),
        (["senn23", "n=5"], "n cannot be set here"),
        (["senn23", "--no-measure"], "there is no results file"),
    ],
)
def test_bad_arguments_measure_nothing(tmp_path, monkeypatch, capsys, arguments, said):
    monkeypatch.chdir(tmp_path)
    assert main(["reproduce", *arguments]) == 2
    assert said in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_reproduce_measures_one_run_and_can_judge_it_again(tmp_path):
    write_claims(
        tmp_path,
        "value: {scheme: bgw05_special, operation: header}, published: 96 B",
        "value: {scheme: wat09, operation: header}, published: 861 B, if_lower: No message.",
    )
    command = ["reproduce", "DOE24", "--db", "mine.sqlite"]
    printed = pairbench(*command, "executor=local", "profile=quick", cwd=tmp_path).stdout
    for part in ("Published on an abacus", "Table 2", "861 B", "480 B", "Why: No message."):
        assert part in printed
    again = pairbench(*command, "--no-measure", "--format", "json", cwd=tmp_path)
    (paper,) = json.loads(again.stdout)
    assert (paper["runs"], paper["conclusion"]["verdict"]) == ([1], "differs")
    tests = paper["claims"][0]["tests"]
    assert [(test["value"], test["verdict"]) for test in tests] == [(96, "holds"), (480, "differs")]
    with open_results(tmp_path / "mine.sqlite") as results:
        assert [run.command[0] for run in results.runs] == ["reproduce"]
