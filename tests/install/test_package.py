"""The package as a stranger gets it: in a fresh environment, outside the checkout."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.plugins import edit
from tests.support.tutorial import environment_of, follow_tutorial, served, shell

ROOT = Path(__file__).parents[2]
EXPERIMENT = "pairbench +experiment=video_streaming n=1000 profile=quick --format json"

pytestmark = pytest.mark.slow


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    copy = tmp_path / "repository"
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = "-c user.name=test -c user.email=test@example.invalid"
    shell(f"git init -q && git add -A && git {identity} commit -qm snapshot", copy, None)
    return copy


@pytest.fixture
def environment(tmp_path):
    folder = tmp_path / "an environment"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return environment_of(folder / "bin") | {
        "PAIRBENCH_CACHE": str(tmp_path / "cache"),
        "PIP_CONSTRAINT": str(ROOT / "constraints.txt"),
        "PIP_NO_COMPILE": "1",
    }


def use_as_a_researcher(work, environment):
    work.mkdir()
    without_compiler = environment | {"CXX": "absent"}
    rows = json.loads(shell(EXPERIMENT, work, without_compiler))
    # The experiment's longer rows do not fit so few users.
    assert {row["status"] for row in rows if "row_length" not in row["params"]} == {"ok"}
    assert all(row["value"] is not None for row in rows if row["metric"] == "memory")
    assert "mine" in follow_tutorial(work, environment)


def test_wheel_runs_serves_and_compiles_plugins_and_families(tmp_path, repository, environment):
    shell("pip wheel -q --no-deps -w wheels ./repository", tmp_path, environment)
    shutil.rmtree(repository)
    (wheel,) = tmp_path.glob("wheels/*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    noticed = {name.split("/")[2] for name in names if ".dist-info/licenses/" in name}
    assert {"curve25519-dalek", "mcl", "pybind11", "rust", "subtle"} <= noticed
    assert {"runner/_native.pyi", "runner/py.typed"} <= set(names)
    nested = ("network/workload.py", "silent/setup.py", "_silent/cipher.hpp")
    assert {f"runner/_bundled/plugins/threshold/{name}" for name in nested} <= set(names)
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {
        "runner",
        "db",
        "dashboard",
    }
    shell(f"pip install -q {wheel}", tmp_path, environment)

    work = tmp_path / "work"
    use_as_a_researcher(work, environment)
    assert "compiler" in shell("pairbench doctor", work, environment)

    # A family with a parameter and an operation that pairbench has never heard of.
    shell("pairbench new-family ours", work, environment)
    for file in (work / "plugins/ours").rglob("*.*"):
        file.write_text(file.read_text().replace("length", "width"))
    for name in ("family.yaml", "family.hpp", "workload.py", "checks.py"):
        path = work / "plugins/ours" / name
        path.write_text(path.read_text().replace('"commit"', '"bind"'))
    for old, new in (("  commit:", "  bind:"), (" commit,", " bind,"), ("[commit]", "[bind]")):
        edit(work / "plugins/ours/family.yaml", old, new)
    edit(work / "plugins/ours/ours_example/plugin.yaml", " commit:", " bind:")
    shell("pairbench check ours", work, environment)
    shell("pairbench scheme=ours 'width=[4,40]' profile=quick executor=local", work, environment)
    paths = ["/api/measurements?operation=bind&metric=time", "/assets/address.js"]
    rows, _ = served("pairbench dashboard", paths, work, environment)
    assert sorted(row["params"]["width"] for row in json.loads(rows)) == [4, 40]


def test_install_from_git_runs_serves_and_compiles_plugins(tmp_path, repository, environment):
    few = "-C cmake.define.PAIRBENCH_FAMILIES=broadcast+tracing+primitives"
    shell(f"pip install -q {few} git+file://{repository}", tmp_path, environment)
    shutil.rmtree(repository)
    use_as_a_researcher(tmp_path / "work", environment)
