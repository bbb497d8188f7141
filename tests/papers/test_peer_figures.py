"""Other implementations' figures beside ours, in yardsticks."""

import json
import re
from collections import defaultdict

import pytest

from runner.catalog.discovery import load_catalog
from runner.cli.main import main
from runner.papers.peers import read_peers
from runner.papers.published.cases import check_figures, named_case
from runner.spec.plan import make_plan
from tests.support.priced import alpha, primitives, timing, write
from tests.support.results import HOST

FIGURES = """\
# citation: Another library
# metric: yardsticks
scheme,curve,params,operation,value,note
alpha,bn254,n=1k subset=100,encrypt,80,It does less.
alpha,bn254,n=1k subset=100,decrypt,2.5,
alpha,bn254,n=5k subset=100,decrypt,9,
units,bn254,,g1_add,7,
"""
OURS = alpha(
    timing("encrypt", 0.001),
    timing("prepare", 0.03, params={"n": 1000, "for": "encrypt"}),
    timing("decrypt", 0.0005),
)


@pytest.fixture
def show(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, figures=FIGURES, status=0):
        (tmp_path / "library.csv").write_text(figures)
        assert main(["show", "--peers", "library.csv", *arguments]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_speed_ups_are_in_yardsticks_and_their_mean_leaves_out_primitives(show):
    write("results.sqlite", OURS, primitives(), host=HOST | {"arithmetic": "avx512"})
    found = json.loads(show("--format", "json"))
    rows = [(row["ours"], row["speed_up"], row["prepare"] or 0) for row in found["rows"]]
    assert rows == [pytest.approx(row) for row in [(10, 8, 300), (5, 0.5, 0), (0.01, 700, 0)]]
    assert (found["mean_speed_up"], found["yardstick"]) == pytest.approx((2, 1e-4))
    assert len(found["unmatched"]) == 1

    printed = show()
    assert re.search(r"encrypt +80 +10 +8.00x +300 +\[1\]", printed)
    assert re.search(r"least speed-ups\n.*\nalpha bn254 decrypt n=1k subset=100 .* 0.50x", printed)
    for said in ("[1] It does less.", "is 2.00x, over the 2 figures", "Arithmetic: avx512"):
        assert said in printed


def test_a_yardstick_is_never_another_runs_or_another_curves(show):
    write("results.sqlite", primitives())
    write("results.sqlite", OURS, primitives("p256"))
    assert "run 2 has no yardstick" in show(status=2)


def test_figures_in_seconds_are_refused(show):
    write("results.sqlite", OURS, primitives())
    in_seconds = "scheme,operation,value\nalpha,encrypt,4 ms\n"
    assert "not in yardsticks (library.csv" in show(figures=in_seconds, status=2)


def test_the_experiment_measures_one_partner_for_every_figure_and_no_other_case(tmp_path):
    catalog = load_catalog(tmp_path)
    cards = {name: scheme.snapshot() for name, scheme in catalog.schemes.items()}
    figures = read_peers()
    assert check_figures(figures, cards) == []
    plan = make_plan(["+experiment=peer_figures"], catalog)
    reported = defaultdict(list)
    for number, job in enumerate(plan.jobs):
        (case,) = job.cases
        for name, params in case.reports.items():
            reported[job.scheme, name].append((number, job.curve, params))
    used = set()
    for figure in figures:
        named = named_case(figure, cards[figure.scheme])
        partners = [
            number
            for number, *ours in reported[figure.scheme, figure.operation]
            if named.admits(*ours) and not named.unstated(*ours)
        ]
        assert len(partners) == 1, figure.operation.origin
        used.update(partners)
    spare = [(job.scheme, job.curve) for number, job in enumerate(plan.jobs) if number not in used]
    assert spare == [("primitives", "bn254")]
