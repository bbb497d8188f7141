"""A family's subfolders that are no schemes belong to the family, wherever its files are needed."""

import shutil
import sys
from pathlib import Path

import pytest

from runner.catalog import prebuild
from runner.catalog.discovery import load_catalog
from runner.catalog.locate import fingerprint, locate_sources, source_hash
from runner.catalog.scaffold import new_family, new_plugin
from runner.errors import UsageError
from runner.execute.ray.shipment import pack
from runner.measure.loading import refuse_edited_files

MODULE, HEADER = "builtin/toys/network/links/delay.py", "builtin/toys/network/delay.hpp"


@pytest.fixture(autouse=True)
def roles(write, toy_builtins):
    write(MODULE, "from plugins.toys.family import toys_plugin")
    write(HEADER, "#include <toys/family.hpp>")
    write("builtin/toys/stock/scheme.cpp", "#include <toys/network/delay.hpp>")
    write("builtin/toys/_template/scheme.py")
    write("builtin/toys/_template/plugin.yaml", "title: A toy\nfamily: toys")


def hashed(function, name="stock"):
    catalog = load_catalog()
    return function(catalog.scheme(name), catalog)


def test_a_subfolder_is_a_broken_scheme_only_if_it_has_a_source_or_a_card(write):
    assert not load_catalog().problems
    write("builtin/toys/cardless/scheme.py")
    write("builtin/toys/sourceless/plugin.yaml", "title: A toy\nfamily: toys")
    assert {problem.name for problem in load_catalog().problems} == {"cardless", "sourceless"}


@pytest.mark.parametrize("file", [MODULE, HEADER, "builtin/toys/network/checks.py"])
def test_an_edit_in_a_subfolder_changes_the_fingerprint(write, file):
    before = hashed(fingerprint)
    write(file, "edited")
    assert hashed(fingerprint) != before


@pytest.mark.parametrize(
    "file",
    ["checks.py", "_template/scheme.py", "other/scheme.py", "network/__pycache__/delay.pyc"],
)
def test_what_no_round_reads_leaves_the_fingerprint(write, file):
    before = hashed(fingerprint)
    write(f"builtin/toys/{file}", "edited")
    assert hashed(fingerprint) == before


def test_the_fingerprint_covers_the_subfolders_of_a_family_that_is_built_on(write, add_scheme):
    write("plugins/games/family.yaml", Path("builtin/toys/family.yaml").read_text())
    write("plugins/games/rules/turns.py", "import plugins.toys.network.links.delay")
    add_scheme("plugins/games/mine", "curves: [bn254]")
    before = hashed(fingerprint, "mine")
    write(MODULE, "edited")
    assert hashed(fingerprint, "mine") != before


@pytest.mark.parametrize(
    ("name", "file"), [("stock", HEADER), ("mine", "plugins/toys/shared/helpers.py")]
)
def test_the_source_hash_covers_what_a_scheme_takes_from_a_subfolder(write, add_scheme, name, file):
    add_scheme("plugins/toys/mine", "curves: [bn254]")
    before = hashed(source_hash, name)
    write(file, "edited")
    assert hashed(source_hash, name) != before


def test_a_module_in_a_subfolder_may_not_be_edited_during_a_run(write):
    located = hashed(locate_sources)
    refuse_edited_files(located)
    write(MODULE, "edited")
    with pytest.raises(RuntimeError, match=r"delay\.py was edited"):
        refuse_edited_files(located)


def test_subfolders_travel_to_a_cluster(tmp_path):
    shipped = pack(["stock"], load_catalog()).files
    assert {str(tmp_path / MODULE), str(tmp_path / HEADER)} <= set(shipped)


def test_prebuilding_follows_a_header_in_a_subfolder_and_builds_only_cpp(write, monkeypatch):
    Path("plugins").symlink_to("builtin")
    monkeypatch.setattr(sys, "argv", ["prebuild", "built"])
    monkeypatch.setattr("runner.compiler.CppPlugin._compile", lambda _, path, *__: path.touch())

    def built():
        prebuild.main()
        return [file.name for file in Path("built").iterdir()]

    (before,) = built()
    write(HEADER, "edited")
    (after,) = built()
    assert before != after and after.startswith("stock-")


def test_a_new_family_gets_the_subfolders_under_its_own_name_and_no_scheme():
    folder, example = new_family("games", "toys", "python", load_catalog())
    assert {path.name for path in folder.iterdir()} == {
        "family.yaml",
        "network",
        "_template",
        example,
    }
    copied = (folder / "network/links/delay.py").read_text()
    assert copied == "from plugins.games.family import games_plugin"
    assert (folder / "network/delay.hpp").read_text() == "#include <games/family.hpp>"


def test_a_copy_of_a_family_that_differs_in_a_subfolder_is_not_passed_over(write):
    shutil.copytree("builtin/toys", "plugins/toys")
    assert not load_catalog().problems
    write(MODULE.replace("builtin", "plugins"), "edited")
    (problem,) = load_catalog().problems
    assert (problem.kind, problem.name) == ("family", "toys")
    assert "takes the name of" in problem.message


def test_a_new_scheme_cannot_take_the_name_of_a_subfolder():
    with pytest.raises(UsageError, match="network is the name of a module of toys"):
        new_plugin("network", "toys", "python", load_catalog())
