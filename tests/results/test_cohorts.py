import json

from runner.catalog.cards import Card
from runner.cli.main import main
from runner.results.cohorts import find_cohorts
from tests.support.results import FAMILY, card, job, write_run

TRACES = FAMILY | {"operations": FAMILY["operations"] | {"trace": ["n", "traitors"]}}


def test_families_are_compared_only_if_one_does_all_that_the_other_does_on_its_parameters():
    other_work = {"operations": {"setup": ["n"], "sign": ["n", "subset"]}}
    other_parameters = {"operations": dict.fromkeys(FAMILY["operations"], ("n", "depth"))}
    families = {"a": FAMILY, "b": other_work, "c": TRACES, "d": other_parameters}
    cards = [
        Card.read(card(name, family=name, family_info=info)) for name, info in families.items()
    ]
    assert [cohort.families for cohort in find_cohorts(cards)] == [["a", "c"], ["b"], ["d"]]


def test_like_families_are_ranked_in_one_table(tmp_path, capsys):
    path = tmp_path / "results.sqlite"
    cards = [card("beta", family="tracing", family_info=TRACES)]
    write_run(path, [job(), job("beta")], size=lambda job: len(job.scheme), cards=cards)
    assert main(["show", "--db", str(path), "--format", "json"]) == 0
    (table,) = json.loads(capsys.readouterr().out)["tables"]
    best = {row["scheme"]: row["best"] for row in table["rows"] if row["operation"] == "header"}
    assert best == {"alpha": False, "beta": True}
