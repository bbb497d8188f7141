"""Tells a scheme's folder from the other subfolders of a family, which belong to the family."""

import os
from pathlib import Path

from runner.catalog.schemes import SOURCES
from runner.compiler import visible_files
from runner.inputs.yaml_file import find_yaml


def is_scheme(folder: Path) -> bool:
    """With a card or a source. If it lacks the other, it is a broken scheme."""
    has_source = any((folder / name).is_file() for name in SOURCES.values())
    return has_source or find_yaml(folder, "plugin") is not None


def own_files(folder: Path) -> list[Path]:
    """All files in and below a folder, but for those of its schemes and its template."""
    files = visible_files(folder, "*")
    for child in sorted(folder.glob("[!.]*")):
        if child.is_dir() and os.access(child, os.R_OK | os.X_OK) and not is_scheme(child):
            files += visible_files(child, "**/*")
    return [file for file in files if not any(map(_is_litter, file.relative_to(folder).parts))]


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__pycache__"
