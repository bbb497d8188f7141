"""Finds the families and schemes of every plugin root. One broken folder never stops the rest."""

import filecmp
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from runner.catalog.card_file import CardContext
from runner.catalog.curves import read_curves
from runner.catalog.families import Family, read_family
from runner.catalog.index import Catalog, Problem
from runner.catalog.schemes import Scheme, read_scheme
from runner.catalog.sources import is_scheme, own_files
from runner.catalog.vocabulary import Vocabulary
from runner.errors import PairbenchError, PluginError
from runner.inputs.models import check_name, read_model
from runner.inputs.text import BadValue, display_path, nearest, quotation
from runner.inputs.yaml_file import find_yaml
from runner.paths import BUILTIN_CONF, BUILTIN_PLUGINS

ENTRY_POINT_GROUP = "pairbench.plugins"


def load_catalog(cwd: Path | None = None) -> Catalog:
    """The built-in plugins, those of installed packages, and those in `cwd`/plugins."""
    cwd = (cwd or Path.cwd()).resolve()
    problems: list[Problem] = []
    roots = _roots(cwd, problems)
    catalog = Catalog(cwd, roots, {}, {}, problems, read_curves(), _vocabulary(cwd, problems))
    # Built-in folders go first, so that in a clash of names the newcomer is the problem.
    folders = [folder for root in reversed(roots) for folder in _subfolders(root)]
    for folder in folders:
        if path := find_yaml(folder, "family"):
            with _reporting("family", folder, problems):
                if _is_new(folder, catalog.families.get(folder.name)):
                    catalog.families[folder.name] = read_family(path)
    for folder in (child for parent in folders for child in _subfolders(parent)):
        if is_scheme(folder):
            with _reporting("scheme", folder, problems):
                if _is_new(folder, catalog.schemes.get(folder.name)):
                    catalog.schemes[folder.name] = _scheme(folder, catalog)
    return catalog


def _roots(cwd: Path, problems: list[Problem]) -> list[Path]:
    found = [cwd / "plugins"]
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        folders = _package_folders(entry.value.partition(":")[0].strip())
        if not folders:
            message = f"the entry point {entry.name} names {entry.value}, which is no package"
            problems.append(Problem("package", entry.name, Path(entry.value), message))
        found += folders
    builtin = BUILTIN_PLUGINS.resolve()
    others = dict.fromkeys(folder.resolve() for folder in found if folder.is_dir())
    return [*(folder for folder in others if folder != builtin), builtin]


def _package_folders(package: str) -> list[Path]:
    """Asking for a dotted name would import its parents, so only the top one is looked up."""
    top, *below = package.split(".")
    try:
        spec = find_spec(top)
    except (ImportError, ValueError):
        return []
    places = (spec and spec.submodule_search_locations) or []
    return [folder for place in places if (folder := Path(place, *below)).is_dir()]


def _vocabulary(cwd: Path, problems: list[Problem]) -> Vocabulary:
    vocabulary = read_model(Vocabulary, BUILTIN_CONF / "vocabulary.yaml")
    if cwd / "conf" != BUILTIN_CONF and (path := find_yaml(cwd / "conf", "vocabulary")):
        with _reporting("vocabulary", path, problems):
            return vocabulary.extended(path)
    return vocabulary


def _subfolders(folder: Path) -> list[Path]:
    return sorted(
        child
        for child in folder.glob("[!_.]*")
        if child.is_dir() and os.access(child, os.R_OK | os.X_OK)
    )


@contextmanager
def _reporting(kind: str, path: Path, problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except (PairbenchError, OSError) as error:
        problems.append(Problem(kind, quotation(path.name), path, str(error)))


def _is_new(folder: Path, earlier: Family | Scheme | None) -> bool:
    """False for an exact copy of `earlier`, as when an installed package runs in its checkout."""
    try:
        check_name(folder.name)
    except BadValue as bad:
        raise PluginError(f"{display_path(folder)} {bad.problem}", bad.fix) from None
    if earlier is None:
        return True
    files = [str(path.relative_to(folder)) for path in own_files(folder)]
    if filecmp.cmpfiles(folder, earlier.folder, files, shallow=False)[0] == files:
        return False
    fix = "Rename its folder."
    if isinstance(earlier, Family):
        fix = "Rename its folder, or to add schemes to that family, remove your family.yaml."
    raise PluginError(
        f"{display_path(folder)} takes the name of {display_path(earlier.folder)}", fix
    )


def _scheme(folder: Path, catalog: Catalog) -> Scheme:
    family, shown = folder.parent.name, display_path(folder)
    if family not in catalog.families:
        for problem in catalog.problems:
            if problem.kind == "family" and problem.name == family:
                raise PluginError(f"the family of {folder.name} is broken: {problem.message}")
        raise PluginError(
            f"{shown} is in no known family",
            f"{nearest(family, catalog.families)} A new family needs a family.yaml.",
        )
    if folder.name in catalog.families and folder.name != family:
        raise PluginError(f"{shown} takes the name of a family", "Rename its folder.")
    context = CardContext(catalog.families[family], catalog.curves, catalog.vocabulary)
    return read_scheme(folder, context)
