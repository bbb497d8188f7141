"""Starts a scheme from its family's template, or a family from another. It never overwrites."""

import re
import shutil
from pathlib import Path

from runner.catalog.index import Catalog
from runner.catalog.schemes import SOURCES
from runner.catalog.sources import own_files
from runner.errors import UsageError
from runner.inputs.models import check_name
from runner.inputs.text import BadValue, display_path, fold
from runner.paths import BUILTIN_PLUGINS

_TEMPLATE = "_template"
_SKELETON = BUILTIN_PLUGINS / "_skeleton"
# A scheme's folder would hide the family's module of the same name.
_MODULES = ("family", "workload", "checks")

Files = dict[Path, str]  # by path within the new folder


def new_plugin(name: str, family_name: str, language: str, catalog: Catalog) -> Path:
    family = catalog.family(family_name)
    name = _free_name(name, catalog)
    own = {file.relative_to(family.folder).parts[0] for file in own_files(family.folder)}
    if name in _MODULES or own & {name, f"{name}.py"}:
        raise UsageError(f"{name} is the name of a module of {family.name}", "Choose another name.")
    folder = catalog.cwd / "plugins" / family.name / name
    _create(folder, _scheme_files(_read(family.folder / _TEMPLATE), name, language, family.name))
    return folder


def new_family(name: str, model: str | None, language: str, catalog: Catalog) -> tuple[Path, str]:
    """Returns the folder and the name of its first scheme."""
    source = _SKELETON if model is None else catalog.family(model).folder
    name = _free_name(name, catalog)
    example = _free_name(f"{name}_example", catalog)
    files = {path: _renamed(text, source.name, name) for path, text in _read(source).items()}
    template = {
        path: _renamed(text, source.name, name) for path, text in _read(source / _TEMPLATE).items()
    }
    for path, text in files.items():
        if str(path) in ("family.yaml", "family.yml"):
            files[path] = re.sub(r"(?m)^title:.*$", f"title: {name}", text)
    files |= {_TEMPLATE / path: text for path, text in template.items()}
    scheme = _scheme_files(template, example, language, source.name)
    folder = catalog.cwd / "plugins" / name
    _create(folder, files | {example / path: text for path, text in scheme.items()})
    return folder, example


def _free_name(typed: str, catalog: Catalog) -> str:
    name = fold(typed)
    try:
        check_name(name)
    except BadValue as error:
        raise UsageError(f"the name {typed!r} {error.problem}", error.fix) from error
    for kind in ("scheme", "family"):
        if name in catalog.names(kind):
            raise UsageError(f"a {kind} named {name} exists already", "Choose another name.")
    return name


def _read(folder: Path) -> Files:
    return {
        path.relative_to(folder): path.read_bytes().decode(errors="surrogateescape")
        for path in own_files(folder)
    }


def _scheme_files(template: Files, name: str, language: str, family: str) -> Files:
    if Path(SOURCES[language]) not in template:
        raise UsageError(
            f"the family {family} has no template in {language}",
            f"Add {SOURCES[language]} and plugin.yaml to its {_TEMPLATE} folder.",
        )
    others = {Path(source) for other, source in SOURCES.items() if other != language}
    # With a suffix, since a bare name such as Set or Table could hide one of the SDK's.
    type_name = name.title().replace("_", "") + "Scheme"
    return {
        path: text.replace("new_scheme", name).replace("NewScheme", type_name)
        for path, text in template.items()
        if path not in others
    }


def _renamed(text: str, old: str, new: str) -> str:
    """Only where a file refers to its own family: its package, header, macro and card field."""
    bare = old.lstrip("_")
    for pattern, replacement in (
        (rf"\bplugins\.{old}\b", f"plugins.{new}"),
        (rf'(?<=#include [<"]){old}/', f"{new}/"),
        (rf"(?m)^family: *{old}\b", f"family: {new}"),
        (rf"\b{bare.upper()}_PLUGIN\b", f"{new.upper()}_PLUGIN"),
        (rf"\b{bare}_plugin\b", f"{new}_plugin"),
    ):
        text = re.sub(pattern, replacement, text)
    return text


def _create(folder: Path, files: Files) -> None:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir()
    except OSError as error:
        if folder.exists():
            fix = "Choose another name, or remove it."
            raise UsageError(f"{display_path(folder)} exists already", fix) from error
        raise UsageError(f"cannot create {display_path(folder)}: {error.strerror}") from error
    try:
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text.encode(errors="surrogateescape"))
    except OSError as error:
        shutil.rmtree(folder)
        raise UsageError(f"cannot write {display_path(folder)}: {error.strerror}") from error
