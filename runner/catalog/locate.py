"""Makes a scheme ready to load, and names the exact code that will be measured."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from runner import measure
from runner.catalog.index import Catalog
from runner.catalog.schemes import Scheme
from runner.catalog.sources import own_files
from runner.compiler import CppPlugin, hash_files, visible_files
from runner.measure.order import Located, checksum
from runner.paths import native_folder


def _roots(catalog: Catalog) -> list[Path]:
    """The built-in one first, so that no file elsewhere can stand in for one of its own."""
    return catalog.roots[::-1]


def _cpp_plugin(scheme: Scheme, catalog: Catalog) -> CppPlugin:
    return CppPlugin(scheme.folder, _roots(catalog))


def locate(scheme: Scheme, catalog: Catalog, compiling: Callable[[], object]) -> Located:
    """Compiles a C++ plugin that is neither prebuilt nor cached, and tells `compiling` first."""
    return _locate(scheme, catalog, lambda plugin: plugin.library(compiling))


def locate_sources(scheme: Scheme, catalog: Catalog) -> Located:
    """For another machine to compile: in place of a library stands the folder of its sources."""
    return _locate(scheme, catalog, lambda plugin: plugin.folder)


def _locate(scheme: Scheme, catalog: Catalog, library_of: Callable[[CppPlugin], Path]) -> Located:
    library, wraps = None, None
    if scheme.origin is not scheme:
        wraps = _locate(scheme.origin, catalog, library_of)
    elif scheme.language == "c++":
        library = str(library_of(_cpp_plugin(scheme, catalog)))
    files = {*_python_sources(scheme), *_workload_files(scheme.family.folder, catalog.roots)}
    receiver = scheme.family.receiver
    return Located(
        name=scheme.name,
        family=scheme.family.name,
        roots=list(map(str, _roots(catalog))),
        library=library,
        depends=scheme.depends,
        python={str(file): checksum(file) for file in files if file.suffix == ".py"},
        terms=scheme.card.terms,
        pinned=[name for name, allowed in scheme.card.parameters.items() if allowed.equals],
        stores=receiver.stored(scheme.card.requirements) if receiver else [],
        wraps=wraps,
    )


def _python_sources(scheme: Scheme) -> list[Path]:
    """With the modules that a user keeps beside their schemes of somebody else's family."""
    if scheme.language != "python":
        return []
    beside = scheme.folder.parent
    shared = [] if beside == scheme.origin.family.folder else _modules(beside)
    return [*visible_files(scheme.folder, "**/*.py"), *shared]


def _modules(family: Path) -> list[Path]:
    return [file for file in own_files(family) if file.suffix == ".py"]


def source_hash(scheme: Scheme, catalog: Catalog) -> str:
    return hash_files(_python_sources(scheme) or _cpp_plugin(scheme, catalog).sources)


def fingerprint(scheme: Scheme, catalog: Catalog) -> str:
    """Of the plugin, its workload, the measuring code, the native core, mcl and the compiler."""
    workload = _workload_files(scheme.family.folder, catalog.roots)
    if scheme.origin is not scheme:
        # An adapter also goes by the terms on the wrapped scheme's card.
        return hash_files(workload, fingerprint(scheme.origin, catalog), *scheme.card.terms)
    built = _cpp_plugin(scheme, catalog).location.name if scheme.language == "c++" else ""
    return hash_files(workload, source_hash(scheme, catalog), built, instrument_hash())


def _workload_files(family: Path, roots: list[Path]) -> set[Path]:
    """A family's own files, and the Python of the families which it builds on."""
    files = set(own_files(family))
    others = {folder for root in roots for folder in root.iterdir() if folder.is_dir()}
    while named := {
        folder
        for folder in others
        if any(f"plugins.{folder.name}".encode() in file.read_bytes() for file in files)
    }:
        others -= named
        files.update(file for folder in named for file in _modules(folder))
    return {file for file in files if file.name != "checks.py" or file.parent.parent not in roots}


@cache
def instrument_hash() -> str:
    native, package = native_folder(), Path(measure.__file__).parent.parent
    binaries = [*native.glob("_native*.so"), *(native / "lib").iterdir()]
    return hash_files(
        [*binaries, *visible_files(package, "measure/*.py"), *visible_files(package, "sdk/*.py")]
    )
