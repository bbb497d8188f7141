"""The plugins of a run as they travel to a node, and are built there."""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from runner.catalog.index import Catalog
from runner.catalog.locate import locate_sources
from runner.compiler import CppPlugin
from runner.errors import PluginError
from runner.measure import host
from runner.measure.order import Located
from runner.paths import cache_folder
from runner.units import format_bytes

MAX_BYTES = 64 << 20


@dataclass
class Shipment:
    """Paths are the driver's. A node repeats them below one folder, so `../` keeps its meaning."""

    schemes: dict[str, Located]  # each library is still the folder of its sources
    files: dict[str, bytes] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)

    @cached_property
    def folder(self) -> Path:
        summary = hashlib.sha256(repr(sorted(self.links.items())).encode())
        for path, content in sorted(self.files.items()):
            summary.update(repr((path, len(content))).encode() + content)
        return cache_folder() / "shipped" / summary.hexdigest()[:16]

    def on_node(self, path: str) -> Path:
        return self.folder / path.lstrip("/")


def pack(names: Iterable[str], catalog: Catalog) -> Shipment:
    """Whole roots, as Python may import or read anything in them. Unused ones stay behind."""
    schemes = [catalog.scheme(name) for name in names]
    folders = {
        folder
        for scheme in schemes
        for folder in (scheme.folder, scheme.family.folder, scheme.origin.family.folder)
    }
    if all(folder.is_relative_to(catalog.roots[-1]) for folder in folders):
        catalog = replace(catalog, roots=catalog.roots[-1:])
    shipment = Shipment({scheme.name: locate_sources(scheme, catalog) for scheme in schemes})
    folders.update(family.folder for family in catalog.families.values())
    roots = catalog.roots[::-1]
    included = {
        file
        for folder in folders
        if any(map(folder.is_relative_to, roots))
        for file in CppPlugin(folder, roots).sources
    }
    _add(shipment, [*roots, *included])
    return shipment


def _add(shipment: Shipment, unread: list[Path]) -> None:
    seen, room = set(), MAX_BYTES
    while unread:
        found = unread.pop()
        if (path := Path(os.path.realpath(found.parent), found.name)) in seen:
            continue
        seen.add(path)
        if path.is_symlink():
            shipment.links[str(path)] = target = os.path.realpath(path)
            unread.append(Path(target))
        elif not os.access(path, os.R_OK):
            continue
        elif path.is_dir():
            unread += (each for each in path.glob("[!.]*") if each.name != "__pycache__")
        elif path.is_file():
            if (room := room - path.stat().st_size) < 0:
                raise PluginError(
                    f"the plugins pass {format_bytes(MAX_BYTES)}, the most that travels to a"
                    f" cluster, at {path}",
                    "Move large files out of plugins/.",
                )
            shipment.files[str(path)] = path.read_bytes()


def unpack(shipment: Shipment) -> list[str]:
    """Returns the plugins that this node has yet to compile. Of two at once, one waits."""
    folder = shipment.folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.exists():
                _write(shipment, folder.with_suffix(".partial")).rename(folder)
    except OSError as error:
        raise PluginError(
            f"cannot write the plugins to {folder.parent}: {error.strerror}",
            "Set PAIRBENCH_CACHE to a folder that it can write to, before `ray start`.",
        ) from error
    plugins = (_cpp_plugin(shipment, scheme) for scheme in shipment.schemes.values())
    return sorted({each.folder.name for each in plugins if each and not each.location.exists()})


def _write(shipment: Shipment, folder: Path) -> Path:
    def prepared(path: str) -> Path:
        file = folder / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    shutil.rmtree(folder, ignore_errors=True)
    for path, content in shipment.files.items():
        prepared(path).write_bytes(content)
    for path, target in shipment.links.items():
        prepared(path).symlink_to(os.path.relpath(target, Path(path).parent))
    return folder


def build(shipment: Shipment) -> dict[str, Located | PluginError]:
    """Each scheme as this node loads it, once the shipment is unpacked."""

    def attempt(scheme: Located) -> Located | PluginError:
        try:
            return _built(shipment, scheme)
        except PluginError as error:  # in the paths that its author knows
            return PluginError(error.message.replace(str(shipment.folder), ""), error.fix)

    with ThreadPoolExecutor(host.build_slots()) as pool:
        outcomes = pool.map(attempt, shipment.schemes.values())
        return dict(zip(shipment.schemes, outcomes, strict=True))


def _cpp_plugin(shipment: Shipment, scheme: Located) -> CppPlugin | None:
    folder = (scheme.wraps or scheme).library
    roots = [shipment.on_node(root) for root in scheme.roots]
    return CppPlugin(shipment.on_node(folder), roots) if folder else None


def _built(shipment: Shipment, scheme: Located) -> Located:
    plugin = None if scheme.wraps else _cpp_plugin(shipment, scheme)
    return replace(
        scheme,
        roots=[str(shipment.on_node(root)) for root in scheme.roots],
        library=str(plugin.library()) if plugin else None,
        python={str(shipment.on_node(file)): value for file, value in scheme.python.items()},
        wraps=scheme.wraps and _built(shipment, scheme.wraps),
    )
