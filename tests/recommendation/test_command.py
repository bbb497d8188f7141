"""`pairbench recommend`, and the end of a run, as a user meets them."""

import json

import pytest

from runner.cli.main import main
from runner.exporting import as_data
from runner.recommendation import RecommendationExport
from runner.recommendation.asking import needs_of, recommend
from runner.results.reading import open_results
from tests.support.commands import QUICK, only, pairbench
from tests.support.plugins import scaffold

pytestmark = pytest.mark.slow

WORKLOAD = ("n=16", "subset=4")
SPEC = (*WORKLOAD, "scheme=[elgamal,bgw05_special]", "curve=bn254")


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    folder = tmp_path_factory.mktemp("advice")
    needs = ("minimize=header", "max.on_air=1KB", "device=set_top_box")
    return folder, pairbench(*QUICK, *SPEC, *needs, cwd=folder).stdout


@pytest.fixture
def command(ran, monkeypatch, capsys):
    monkeypatch.chdir(ran[0])

    def run(*arguments, status=0):
        assert main(list(arguments)) == status
        out, error = capsys.readouterr()
        return (
            error if status else json.loads(out) if "json" in arguments else " ".join(out.split())
        )

    return run


def ask(command, *keys):
    return command("recommend", *keys, "--no-measure", "--format", "json")


def test_a_run_that_states_needs_ends_with_the_recommendation(ran):
    ending = " ".join(ran[1].split("\nAnswer\n")[1].split())
    assert ending.startswith(
        "Use bgw05_special on bn254 (100 bits of security): its header is 96 B, against"
    )
    assert "Needs: security=100 max.on_air=1KB minimize=header" in ran[1]


def test_without_a_scheme_the_fitting_families_compete_on_the_files_curves(command):
    answer = ask(command, *WORKLOAD, "minimize=header", "security=100")
    assert [(each["scheme"], each["curve"]) for each in answer["ranking"]] == [
        ("bgw05_special", "bn254"),
        ("elgamal", "bn254"),
    ]
    assert answer["families"] == ["broadcast", "ibbe", "tracing"]
    excluded = {each["scheme"]: each["reasons"][0] for each in answer["excluded"]}
    assert "cannot revoke" in excluded["gksw09"]
    assert "not measured" in excluded["wat09"]


def test_the_keys_and_the_needs_choose_the_family(command):
    assert ask(command, "attributes=4", "--db", "results.sqlite")["families"] == ["abe"]
    assert ask(command, "n=7", "require=cca", "max.encrypt=1s")["families"] == ["threshold"]
    assert ask(command, "n=7", "require=tracing")["workload"]["subset"] == 7


def test_impossible_bounds_say_what_to_relax(command):
    text = command("recommend", *SPEC, "max.header=10B", "--no-measure")
    assert text.endswith("Relax max.header to 96B: then bgw05_special on bn254 meets the needs.")


def test_with_a_device_the_receivers_costs_are_the_devices(command, ran):
    rows = command("export", "--format", "json")
    keys = {"minimize": "encrypt+decrypt", "max.decrypt.energy": "100J"}
    typed = (f"{key}={text}" for key, text in keys.items())
    ranking = ask(command, *SPEC, "device=set_top_box", *typed)["ranking"]
    assert len(ranking) == 2
    for each in ranking:
        own = [row for row in rows if row["scheme"] == each["scheme"]]
        sending = only(own, operation="send", metric="time")["value"]
        time, energy = (
            only(own, operation="receive", metric=metric, device="set_top_box")["value"]
            for metric in ("time", "energy")
        )
        assert each["costs"]["encrypt+decrypt"]["value"] == pytest.approx(sending + time)
        assert each["costs"]["decrypt.energy"]["value"] == pytest.approx(energy)
    with open_results(ran[0] / "results.sqlite") as results:
        workload = {"n": 16, "subset": 4, "device": "set_top_box"}
        answer = recommend(results, workload, needs_of(results, keys), curves=["bn254"])
        assert as_data(RecommendationExport.of(answer))["ranking"] == ranking


def test_a_scheme_that_does_not_fit_the_device_is_ruled_out(command, ran):
    profile = ran[0] / "conf" / "device" / "tiny.yaml"
    profile.parent.mkdir(parents=True)
    figures = {"memory": "16 B", "power": "1 W", "link": "8 kbit/s", "link_power": "1 W"}
    content = {name: {"value": value, "source": "a label"} for name, value in figures.items()}
    profile.write_text(
        json.dumps(content | {"speeds": [{"source": "a clock", "times": {"box": "1 s"}}]})
    )
    answer = ask(command, *SPEC, "device=tiny", "minimize=header")
    assert not answer["ranking"]
    assert all("cannot run on the device" in each["reasons"][0] for each in answer["excluded"])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ((), "needs a workload or a need"),
        ((*SPEC, "minimize=decrypt.energy"), "Add device="),
        ((*WORKLOAD, "minimize=trace"), "trace depends on traitors, which is not set"),
        (("attributes=3", "minimize=combine"), "no family of these schemes has attributes and"),
        ((*WORKLOAD, "--db", "absent.sqlite"), "there is no results file"),
    ],
)
def test_a_question_without_an_answer_is_refused(command, keys, message):
    assert message in command("recommend", *keys, "--no-measure", status=2)


def test_a_run_whose_schemes_lack_the_experiments_costs_says_so(tmp_path):
    (tmp_path / "mine.yaml").write_text("max: {combine: 1s}\n")
    text = pairbench(*QUICK, "+experiment=mine.yaml", "scheme=elgamal", "n=4", cwd=tmp_path).stdout
    assert "No recommendation" in text


def test_a_users_plugin_competes_at_once_and_only_what_can_win_is_measured(tmp_path):
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf" / "vocabulary.yaml").write_text(
        "features:\n  homemade: {title: Homemade, description: It is ours.}\n"
    )
    scaffold(tmp_path, "newcomer", card=[("[public_encryption,", "[homemade, public_encryption,")])
    keys = (
        "recommend",
        *QUICK,
        *WORKLOAD,
        "require=[homemade]",
        "allow=[unproven]",
        "--format",
        "json",
    )
    first, second = (pairbench(*keys, cwd=tmp_path) for _ in range(2))
    answer = json.loads(first.stdout)
    assert [each["scheme"] for each in answer["ranking"]] == ["newcomer"]
    assert not answer["predicted"]
    assert ("measuring" in first.stderr, "measuring" in second.stderr) == (True, False)
    with open_results(tmp_path / "results.sqlite") as results:
        assert results.cards().keys() == {"newcomer"}
