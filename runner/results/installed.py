"""The installed plugins, read again only when their files change."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from runner.catalog.cards import Card
from runner.catalog.discovery import load_catalog
from runner.catalog.index import Catalog
from runner.errors import PairbenchError


class Installed:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._stamp = self._files()

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {name: each.snapshot() for name, each in self.catalog.schemes.items()}

    @cached_property
    def adapted(self) -> dict[str, Card]:
        return {name: each.snapshot() for name, each in self.catalog.adapted.items()}

    def is_current(self) -> bool:
        return self.catalog.cwd == Path.cwd().resolve() and self._stamp == self._files()

    def _files(self) -> set[tuple[Path, int, int]]:
        cwd = self.catalog.cwd
        paths = [*cwd.glob("conf/vocabulary.*")]
        for root in {cwd / "plugins", *self.catalog.roots}:
            paths += [*root.glob("[!_.]*/*.y*ml"), *root.glob("[!_.]*/[!_.]*/[!_.]*")]
        return set(_states(paths))


def _states(paths: list[Path]) -> Iterator[tuple[Path, int, int]]:
    for path in paths:
        with suppress(OSError):
            state = path.stat()
            yield path, state.st_mtime_ns, state.st_size


_last: list[Installed] = []


def installed() -> Installed:
    """Raises what `load_catalog` does. What it returns is shared, so leave it unchanged."""
    if not (_last and _last[0].is_current()):
        _last[:] = [Installed(load_catalog())]
    return _last[0]


def installed_cards() -> dict[str, Card]:
    """Adapted ones too. A broken plugin gives none, as it must not hide a file's results."""
    try:
        plugins = installed()
        return plugins.cards | plugins.adapted
    except PairbenchError:
        return {}
