"""Which commit a plugin's folder, or pairbench's own checkout, is at."""

import os
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from runner.results import Commit

# A hook sets these for its own repository, and they would beat the folder that git is given.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def output_of(*command: str) -> str | None:
    """None if it fails, or is not installed."""
    try:
        return subprocess.run(
            command,
            env={name: value for name, value in os.environ.items() if name not in _OF_A_HOOK},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=True,
            timeout=30,
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None


def _git(folder: Path, *arguments: str) -> str | None:
    return output_of("git", "--no-optional-locks", "-C", str(folder), *arguments)


def describe_checkout(top: Path) -> str | None:
    if not (top / ".git").exists():
        return None
    described = _git(top, "describe", "--always", "--dirty", "--abbrev=12")
    return described and described.strip()


def find_commits(folders: dict[str, Path]) -> dict[str, Commit]:
    """By scheme. It leaves out those that no repository holds."""
    trees = {scheme: tree for scheme, folder in folders.items() if (tree := _tree(folder))}
    commits = {tree: _commit(tree) for tree in set(trees.values())}
    return {scheme: commit for scheme, tree in trees.items() if (commit := commits[tree])}


def _tree(folder: Path) -> Path | None:
    """The plugins' root, since schemes share files in it, or else a repository below that."""
    folder = folder.resolve()
    places = [folder, *folder.parents]
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(folder.parts)
    if is_installed or _git(folder, "check-ignore", ".") is not None:
        return None
    return next((place for place in places[:2] if (place / ".git").exists()), places[:3][-1])


def _commit(tree: Path) -> Commit | None:
    head = _git(tree, "log", "-1", "--no-show-signature", "--format=%H %ct %s")
    changes = _git(tree, "status", "--porcelain", "--untracked-files=all", "--", ".", ":!*.pyc")
    if head is None or changes is None:
        return None
    name, seconds, subject = head.rstrip("\n").split(" ", 2)
    return Commit(name, bool(changes), datetime.fromtimestamp(int(seconds), UTC), subject)
