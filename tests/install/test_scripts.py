"""The first steps of a build and of a cluster, with stand-ins for the programs that they call."""

import os
import subprocess
import sys
import tomllib
from importlib.metadata import metadata
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def run(tmp_path):
    def run(script, *arguments, variables=(), **programs):
        for name, body in programs.items():
            program = tmp_path / name.replace("_", "-").replace("python3-", "python3.")
            program.write_text(f"#!/bin/sh\n{body}\n")
            program.chmod(0o755)
        return subprocess.run(
            [SCRIPTS / script, *arguments],
            env=dict(variables, PATH=tmp_path),
            capture_output=True,
            text=True,
        )

    return run


def test_user_without_root_gets_one_command_for_all_missing_packages(run):
    result = run("system-packages", "build", sys.executable, id="echo 1000", apt_get="exit 9")
    assert result.returncode == 1
    (command,) = (line for line in result.stderr.splitlines() if "sudo" in line)
    packages = set(command.strip("'").split())
    assert {"g++", "cmake", "libgmp-dev", "libssl-dev"} <= packages
    assert packages & {"cargo", "cargo-web"}


def test_old_cargo_stops_the_build_with_the_version_that_is_needed(tmp_path):
    cargo = tmp_path / "cargo"
    cargo.write_text("#!/bin/sh\necho cargo 1.65.0\n")
    cargo.chmod(0o755)
    command = ["cmake", f"-DCARGO={cargo}", "-P", SCRIPTS.parent / "native/cmake/cargo.cmake"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "needs cargo 1.85 or later (found: 1.65)" in " ".join(result.stderr.split())


def test_nothing_is_installed_when_nothing_is_missing(run):
    result = run("system-packages", "test", chromium="", git="", apt_get="exit 9")
    assert (result.returncode, result.stderr) == (0, "")


def python(version, free_threaded=False):
    """A program that runs `-c CODE` as that version would."""
    disguise = (
        f"import sys, sysconfig; sysconfig.get_config_vars()['Py_GIL_DISABLED'] = {free_threaded}; "
        f"sys.version_info = ({version.replace('.', ', ')}, 0); exec(sys.argv[1])"
    )
    return f'exec "{sys.executable}" -S -c "{disguise}" "$2"'


@pytest.mark.parametrize("unfit", [("3.10",), ("3.15",), ("3.14", True)], ids=str)
def test_python_without_a_ray_gives_way_to_another_or_to_one_line(run, tmp_path, unfit):
    refused = run("find-python", python3=python(*unfit))
    assert refused.returncode == 1
    assert refused.stderr.count("\n") == 1
    assert "3.11 to 3.14" in refused.stderr
    found = run("find-python", python3_12=python("3.12"))
    assert found.stdout.strip() == str(tmp_path / "python3.12")


def test_python_that_the_user_names_is_not_swapped_for_another(run):
    programs = {"python3": python("3.12"), "mine": python("3.15")}
    refused = run("find-python", variables={"PYTHON": "mine"}, **programs)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "mine is none of those" in refused.stderr


@pytest.mark.parametrize("version", [f"3.{minor}" for minor in range(10, 17)])
def test_make_and_pip_accept_the_same_pythons_and_ray_has_each(run, version):
    project = tomllib.loads((SCRIPTS.parent / "pyproject.toml").read_text())["project"]
    accepted = version in SpecifierSet(project["requires-python"])
    assert (run("find-python", python3=python(version)).returncode == 0) == accepted
    of_ray = metadata("ray").get_all("Classifier")
    assert not accepted or f"Programming Language :: Python :: {version}" in of_ray


@pytest.fixture
def follow_recipe(tmp_path):
    """The lines of the docs that start a cluster, with a `ray` that does nothing."""
    manual = (SCRIPTS.parent / "docs/guide/cluster.md").read_text()
    recipe = manual.partition("## Starting one")[2].split("```")[1].removeprefix("sh")
    variables = {"HOME": tmp_path, "PATH": os.environ["PATH"]}
    command = ["sh", "-ec", f"ray() {{ :; }}{recipe}"]
    return lambda: subprocess.run(command, env=variables, cwd=tmp_path, check=True)


def test_cluster_recipe_makes_a_private_token_and_an_empty_config(follow_recipe, tmp_path):
    follow_recipe()
    token = tmp_path / ".ray/auth_token"
    assert len(bytes.fromhex(token.read_text())) == 32
    assert token.stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "ray_bootstrap_config.yaml").read_text() == "{}\n"


def test_cluster_recipe_leaves_an_existing_token_and_config(follow_recipe, tmp_path):
    files = [tmp_path / ".ray/auth_token", tmp_path / "ray_bootstrap_config.yaml"]
    files[0].parent.mkdir()
    for file in files:
        file.write_text("mine")
    follow_recipe()
    assert [file.read_text() for file in files] == ["mine", "mine"]
