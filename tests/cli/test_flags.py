"""The verbs read their flags and names as a spec would."""

import json
from pathlib import Path

import pytest

from runner.cli.main import main
from runner.results.reading import open_results
from runner.views.charts.plots import Request, choose_plot
from tests.support.exports import write_sweep
from tests.support.folders import contents
from tests.support.plugins import builtin_catalog

DB = "~/mes résultats (2).sqlite"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return write_sweep(tmp_path_factory.mktemp("home") / DB[2:]).parent


@pytest.fixture
def run(home, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(tmp_path)
    # Not where it is defined: a module that was first imported meanwhile would keep the stand-in.
    for verb in ("run", "check", "predict", "recommend", "reproduce"):
        monkeypatch.setattr(f"runner.cli.verbs.{verb}.load_catalog", builtin_catalog)

    def printed(line, status=0):
        arguments = [word.replace("+", " ").replace("DB", DB) for word in line.split()]
        assert main(arguments) == status
        return capsys.readouterr()

    return printed


@pytest.mark.parametrize(
    ("clean", "forms"),
    [
        ("runs --db DB", ["RUNS --db=DB --format TABLE"]),
        ("list elgamal sg02", ["list ElGamal,SG02", "list [elgamal,+sg02]"]),
        ("curves p256 --security 100", ["curves --security 1e2 secp256r1", "curves P-256"]),
        (
            "compare 1 1 --db DB --threshold 10%",
            [f"compare DB --threshold {share} DB:1" for share in ("10+%", "0.1", "1/10", "10")],
        ),
        (
            "recommend scheme=elgamal n=1000 subset=100 max.header=1000 --db DB --no-measure",
            ["recommend --no-measure Scheme=ElGamal N=1,000 subset=10+% max.header=1000 db=DB"],
        ),
    ],
    ids=lambda clean: str(clean)[:9],
)
def test_each_form_prints_what_the_clean_one_does(run, clean, forms):
    def result(line):
        return run(line if "TABLE" in line or "runs" in line else f"{line} --format json").out

    for form in forms:
        assert result(form) == result(clean) != "", form


def test_figure_is_chosen_by_names_and_values_in_any_form(home):
    clean = Request("encrypt", "time", "n", {"subset": "10%"}, ["beta"], ["p256"])
    typed = Request("Encrypt", "TIME", "N", {"Subset": "1/10"}, ["BETA"], ["secp256r1"])
    with open_results(home / DB[2:]) as results:
        plots = [choose_plot(results, 1, request).view.rows for request in (clean, typed)]
    assert [[row.params["subset"] for row in rows] for rows in plots] == [[100, 1000, 10_000]] * 2


def test_new_plugin_gets_our_spelling_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new_plugin", "My-Own", "--family", "Broadcast", "--language", "PY"]) == 0
    assert Path("plugins/broadcast/my_own/scheme.py").is_file()


@pytest.mark.slow
def test_check_takes_names_and_curves_in_any_form(run):
    reports = json.loads(run("check Primitives,primitives --curve P-256 --format json").out)
    assert [(each["scheme"], each["curve"]) for each in reports] == [("primitives", "p256")]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("lst", "Did you mean list?"),
        ("mine.yaml", "+experiment=mine.yaml"),
        ("show --formt json", "Did you mean --format?"),
        ("show db=x.sqlite", "Write --db x.sqlite."),
        ("list broadcst", "Did you mean broadcast?"),
        ("check bgw05_genral", "Did you mean bgw05_general?"),
        ("check elgamal --curve bn245", "Did you mean bn254?"),
        ("reproduce chtv23", "Did you mean chtv22?"),
        ("predict scheme=elgamal --no-mesure", "Did you mean --no-measure?"),
        ("predict scheme=elgamal n=1.000", "n=1.000 is ambiguous"),
        ("recommend n=1k subest=5", "Did you mean subset?"),
        ("compare DB DB --threshold 12,5%", "Write 12.5%"),
        ("compare DB DB --threshold 1e999999999", "too large"),
        ("export --db DB --output a.svg --width 8,5cm", "Write 8.5cm"),
        ("device box --link 100", "100 Mbit/s"),
    ],
)
def test_mistake_gets_one_message_with_its_fix(run, home, tmp_path, line, said):
    before = contents(home)
    printed, error = run(line, status=2)
    assert error.startswith("error: ")
    assert (printed, error.count("\n"), contents(home), contents(tmp_path)) == ("", 2, before, {})
    assert said in error
