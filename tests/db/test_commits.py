"""A run records the commits of the plugins that it measures."""

import json
import subprocess
from datetime import UTC, datetime

import pytest

from runner.cli.main import main
from runner.execute.commits import describe_checkout, find_commits
from runner.results.reading import open_results
from runner.results.runs import Commit
from tests.support.commands import measure, pairbench
from tests.support.plugins import edit, scaffold
from tests.support.results import job
from tests.support.stores import merge, write_commits


def git(folder, *arguments):
    identity = "-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"
    command = ["git", *identity, *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def commit(folder, subject="Add it", paths="."):
    git(folder, "init")
    git(folder, "add", paths)
    git(folder, "commit", "--allow-empty", "-m", subject)
    return git(folder, "rev-parse", "HEAD").strip()


def write(path, text="x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "plugins/broadcast/mine/scheme.py")
    return tmp_path / "plugins/broadcast/mine"


def found(folder):
    return find_commits({"mine": folder}).get("mine")


def made(letter, dirty=False):
    return Commit(letter * 40, dirty, datetime(2026, 1, 2, tzinfo=UTC), f"Change {letter}")


@pytest.mark.slow
def test_compare_and_runs_name_the_commits_of_the_authors_repository(tmp_path):
    source = scaffold(tmp_path, "mine") / "scheme.py"
    first = commit(tmp_path)
    measure("scheme=mine", "n=4", cwd=tmp_path)
    edit(source, "class MineScheme:", "# Changed.\nclass MineScheme:")
    second = commit(tmp_path, paths="plugins")
    measure("scheme=mine", "n=4", cwd=tmp_path)
    said = pairbench("compare", "1", "2", "--threshold", "10000%", cwd=tmp_path).stdout
    a, b = " ".join(said.split()).split("B: run 2")
    assert a.endswith(f"commit {first[:12]} ")
    assert f"commit {second[:12]} " in b
    runs = json.loads(pairbench("runs", "--format", "json", cwd=tmp_path).stdout)
    assert [run["commits"]["mine"]["hash"] for run in runs] == [first, second]


def test_a_commit_comes_with_its_date_and_subject(tmp_path, folder, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-01-02T03:00:00+03:00")
    name = commit(tmp_path, "Encrypt in été")
    assert found(folder) == Commit(name, False, datetime(2026, 1, 2, tzinfo=UTC), "Encrypt in été")


@pytest.mark.parametrize(
    ("changed", "dirty"),
    [
        ("plugins/broadcast/mine/scheme.py", True),
        ("plugins/broadcast/mine/new.py", True),
        ("plugins/broadcast/shared.py", True),
        ("plugins/broadcast/mine/__pycache__/scheme.pyc", False),
        ("results.sqlite", False),
    ],
)
def test_only_a_change_among_the_plugins_is_dirty(tmp_path, folder, changed, dirty):
    commit(tmp_path)
    write(tmp_path / changed, "changed")
    assert found(folder).dirty == dirty


def test_each_scheme_has_the_commit_of_its_own_repository(tmp_path, folder, monkeypatch):
    outer = commit(tmp_path)
    write((theirs := folder.with_name("theirs")) / "scheme.py")
    inner = commit(theirs)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / ".git"))  # as in a hook
    commits = find_commits({"mine": folder, "theirs": theirs})
    assert (commits["mine"].hash, commits["theirs"].hash) == (outer, inner)
    assert describe_checkout(theirs) == inner[:12]


@pytest.mark.parametrize("place", ["ignored", "venv/site-packages"])
def test_a_plugin_that_only_lies_inside_a_repository_has_no_commit(tmp_path, place):
    write(tmp_path / ".gitignore", "ignored/")
    commit(tmp_path)
    write((folder := tmp_path / place / "plugins/broadcast/mine") / "scheme.py")
    assert found(folder) is None


def test_there_is_none_without_a_repository_a_first_commit_or_git(tmp_path, folder, monkeypatch):
    assert found(folder) is None
    git(tmp_path, "init")
    assert found(folder) is None
    commit(tmp_path)
    monkeypatch.setenv("PATH", "")
    assert found(folder) is None


def test_resumed_and_merged_runs_keep_their_own_commits(tmp_path):
    source, target = tmp_path / "source.sqlite", tmp_path / "target.sqlite"
    first, second = {"alpha": made("a")}, {"alpha": made("b"), "beta": made("c", dirty=True)}
    write_commits(source, [job()], first)
    write_commits(source, [job(), job("beta")], second, resume=True)
    write_commits(target, [job()], {})
    merge([source, source], target)
    with open_results(target) as results:
        assert [run.commits for run in results.runs] == [{}, first, second]


def test_runs_says_which_scheme_was_at_which_commit(tmp_path, capsys):
    path = tmp_path / "r.sqlite"
    write_commits(path, [job(), job("beta")], {"alpha": made("a"), "beta": made("b", dirty=True)})
    write_commits(path, [job(), job("beta")], {"beta": made("c")})
    assert main(["runs", "--db", str(path)]) == 0
    *_, first, second = map(str.strip, capsys.readouterr().out.splitlines())
    assert first == f"run 1: {'a' * 12} (alpha), {'b' * 12}-dirty (beta)"
    assert second == f"run 2: {'c' * 12} (beta)"
