import shutil
import sys

import pytest

from runner.catalog.discovery import load_catalog
from runner.errors import PluginError, UsageError
from runner.paths import BUILTIN_PLUGINS
from runner.spec.plan import make_plan


def test_every_builtin_plugin_loads(monkeypatch):
    monkeypatch.setattr("runner.catalog.discovery.BUILTIN_PLUGINS", BUILTIN_PLUGINS)
    catalog = load_catalog(BUILTIN_PLUGINS.parent)
    assert catalog.problems == []
    assert catalog.roots == [BUILTIN_PLUGINS]
    assert catalog.scheme("BGW05-General").family is catalog.family("Broadcast")


def test_working_directory_adds_a_scheme_to_a_builtin_family(add_scheme, tmp_path):
    add_scheme("plugins/toys/mine")
    catalog = load_catalog()
    assert catalog.roots == [tmp_path / "plugins", tmp_path / "builtin"]
    assert {name: scheme.language for name, scheme in catalog.schemes.items()} == {
        "stock": "c++",
        "mine": "python",
    }


def test_entry_point_adds_a_root_without_running_its_package(
    write, add_scheme, tmp_path, monkeypatch
):
    write("site/acme-1.dist-info/METADATA", "Name: acme\nVersion: 1\n")
    points = "[pairbench.plugins]\nacme = acme.schemes\ngone = acme_gone\n"
    write("site/acme-1.dist-info/entry_points.txt", points)
    write("site/acme/__init__.py")
    add_scheme("site/acme/schemes/toys/theirs")
    monkeypatch.syspath_prepend(tmp_path / "site")
    catalog = load_catalog()
    assert "theirs" in catalog.schemes
    assert "acme" not in sys.modules
    assert [problem.name for problem in catalog.problems] == ["gone"]


def test_new_familys_parameter_is_a_spec_key(write, add_scheme):
    family = "{title: Locks, parameters: {pins: {kind: count}}, operations: {pick: [pins]}}"
    write("plugins/locks/family.yaml", family)
    add_scheme("plugins/locks/padlock")
    (job,) = make_plan(["scheme=locks", "pins=2^3"], load_catalog()).jobs
    assert (job.curve, job.cases[0].reports) == (None, {"pick": {"pins": 8}})


def test_templates_and_unrelated_folders_are_not_schemes(write, add_scheme):
    add_scheme("plugins/toys/_template")
    add_scheme("plugins/toys/.backup")
    write("plugins/toys/include/shared.hpp")
    write("plugins/Some Editor/theme/colours.json")
    catalog = load_catalog()
    assert (list(catalog.schemes), catalog.problems) == (["stock"], [])


def test_broken_card_stops_only_those_who_ask_for_it(add_scheme):
    add_scheme("plugins/toys/mine", "curves: [")
    catalog = load_catalog()
    with pytest.raises(PluginError, match=r"plugins/toys/mine/plugin\.yaml"):
        make_plan(["scheme=Mine"], catalog)
    plan = make_plan(["scheme=toys"], catalog)
    assert [job.scheme for job in plan.jobs] == ["stock"]
    assert "mine/plugin.yaml" in plan.notes[0]


def test_scheme_of_a_broken_family_gives_the_familys_error(write, add_scheme):
    write("plugins/locks/family.yaml", "title: Locks")
    add_scheme("plugins/locks/padlock")
    with pytest.raises(PluginError, match="operations is missing"):
        load_catalog().scheme("padlock")


def test_misspelt_name_gets_the_nearest():
    with pytest.raises(UsageError, match="Did you mean stock"):
        load_catalog().scheme("stokc")
    with pytest.raises(UsageError, match="Did you mean toys"):
        load_catalog().family("toy")


def test_taken_name_is_a_problem_and_overrides_nothing(write, add_scheme, tmp_path):
    add_scheme("plugins/toys/stock")
    write("plugins/toys/family.yaml", "{title: Mine, operations: {}}")
    catalog = load_catalog()
    assert [problem.name for problem in catalog.problems] == ["toys", "stock"]
    assert catalog.schemes["stock"].folder == tmp_path / "builtin/toys/stock"
    assert catalog.families["toys"].title == "Toy ciphers"
    with pytest.raises(PluginError, match="takes the name of builtin/toys/stock"):
        catalog.scheme("stock")


def test_exact_copy_of_a_root_is_no_problem(tmp_path):
    shutil.copytree(tmp_path / "builtin", tmp_path / "plugins")
    assert load_catalog().problems == []


@pytest.mark.parametrize(
    ("folder", "source", "said"),
    [
        ("plugins/toys/My Scheme", "scheme.py", "not a usable name"),
        ("plugins/toyz/mine", "scheme.py", "Did you mean toys?"),
        ("plugins/toys/mine", "mine.py", "has no source"),
    ],
)
def test_misplaced_scheme_is_a_problem(add_scheme, folder, source, said):
    add_scheme(folder, source=source)
    (problem,) = load_catalog().problems
    assert said in problem.message


def test_working_directory_adds_terms_to_the_vocabulary(write, add_scheme):
    write("conf/vocabulary.yaml", "features: {shiny: {title: Shiny, description: It shines.}}")
    add_scheme("plugins/toys/mine", "features: [shiny, adaptive]")
    terms = load_catalog().scheme("mine").snapshot().model_dump()["terms"]
    assert {name for name, term in terms.items() if not term["topic"]} == {"shiny", "adaptive"}
    assert (terms["shiny"]["title"], terms["shiny"]["description"]) == ("Shiny", "It shines.")


def test_working_directory_cannot_redefine_a_term(write):
    write("conf/vocabulary.yaml", "features: {adaptive: {title: Mine, description: Other.}}")
    catalog = load_catalog()
    assert "already has a meaning" in catalog.problems[0].message
    assert catalog.vocabulary.features["adaptive"].title != "Mine"


def test_key_is_read_as_the_chosen_family_declares_it(write, add_scheme):
    family = "{title: Locks, parameters: {n: {kind: text}}, operations: {pick: [n]}}"
    write("plugins/locks/family.yaml", family)
    add_scheme("plugins/locks/padlock")
    assert make_plan(["scheme=padlock", "n=ten"], load_catalog()).specs[0]["n"] == ["ten"]
    assert make_plan(["scheme=stock", "n=1k"], load_catalog()).specs[0]["n"] == [1000]
