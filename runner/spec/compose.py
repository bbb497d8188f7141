"""Composes the files of a spec with Hydra.

Files come from our own reader and reach Hydra through its config store. In place of each value
Hydra merges a number that stands for it. So the winner keeps its spelling and its line, and no
text of a spec is ever given to OmegaConf's resolvers.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from runner.errors import UsageError
from runner.inputs.needs import BOUND
from runner.inputs.references import within_file
from runner.inputs.text import Node, Text, display_path, nearest, quotation, spell
from runner.inputs.yaml_file import Tally, read_yaml
from runner.paths import BUILTIN_CONF
from runner.spec.folders import ConfFolders
from runner.spec.keys import GROUPS, Entries, Entry, Keys, single
from runner.spec.settings import EFFORT_KEYS, FROM_FILE

MAX_FILES = 32  # in one composition
MAX_BOUNDS = 100  # any name may follow `max.`, and each key costs Hydra a millisecond

_ROOT = "pairbench"  # our part of the config store, which the whole process shares
# Reading Hydra's own settings would be most of its work, and nothing here uses them.
_UNUSED = ("output", "launcher", "sweeper", "help", "hydra_help", "hydra_logging", "job_logging")


@dataclass(frozen=True)
class _Config:
    group: str
    name: str
    content: dict[str, Any]


def compose_files(chosen: Entries, keys: Keys, folders: ConfFolders) -> Entries:
    """`conf/config.yaml` with the `chosen` experiment, profile and executor laid over it."""
    loader = _Loader(keys, folders)
    primary = loader.add_primary()
    overrides = [
        f"{_ROOT}/{group}={loader.add_option(group, single(group, entry))}"
        for group, entry in chosen.items()
        if entry.value is not None
    ]
    merged = _merge(loader.configs, primary, overrides)
    return {key: loader.entries[number] for key, number in merged.items()}


def builtin_settings(keys: Keys) -> Entries:
    """What a setting returns to when a spec sets it to null."""
    document = read_yaml(BUILTIN_CONF / "config.yaml")
    del document[Text("defaults")]
    return keys.flatten(document)


def _merge(configs: list[_Config], primary: str, overrides: list[str]) -> dict[str, int]:
    # Hydra takes long to import, so mistakes in the files are reported before this point.
    import hydra
    from hydra.core.config_store import ConfigStore
    from hydra.errors import HydraException

    store = ConfigStore.instance()
    for config in configs:
        store.store(config.name, config.content, group=config.group or None, package="_global_")
    try:
        with hydra.initialize(config_path=None, version_base="1.3"):
            merged = hydra.compose(primary, overrides)
    except HydraException as error:
        cause = quotation(str(error).partition("\n")[0])
        raise UsageError(f"the `defaults` lists do not compose: {cause}") from None
    finally:
        store.repo.pop(_ROOT, None)
    return {str(key): number for key, number in merged.items()}


class _Loader:
    """Reads a file and those that it names, and rewrites them as Hydra configs."""

    def __init__(self, keys: Keys, folders: ConfFolders) -> None:
        self._keys = keys
        self._folders = folders
        self._files = 0
        self._tallies = {group: Tally() for group in GROUPS}
        self._bounds = 0
        self._groups: dict[Path, str] = {}
        self.configs: list[_Config] = []
        self.entries: list[Entry] = []

    def add_primary(self) -> str:
        document = read_yaml(BUILTIN_CONF / "config.yaml")
        defaults: list[object] = []
        for group, name in _defaults(document, ""):
            if group == "_self_":
                defaults.append(group)
            else:
                defaults.append({f"{_ROOT}/{group}": name and self.add_option(group, name)})
        defaults += [{f"override hydra/{group}": None} for group in _UNUSED]
        content = self._numbered(self._keys.flatten(document))
        self.configs.append(_Config("", f"{_ROOT}_config", {"defaults": defaults, **content}))
        return self.configs[-1].name

    def add_option(self, group: str, name: Text, parents: tuple[Path, ...] = ()) -> str:
        """Adds a group's file, and returns the name under which Hydra knows it."""
        path = self._folders.find(group, name, parents[-1] if parents else None)
        self._files += 1
        self._groups[path] = group
        if path in parents:
            message = f"{display_path(path)} extends itself ({name.origin})"
            raise UsageError(message, "Remove this entry from `defaults`.")
        if self._files > MAX_FILES:
            message = f"the spec includes more than {MAX_FILES} files ({name.origin})"
            raise UsageError(message, "Shorten the `defaults` lists.")
        stored_name = f"file{self._files}"
        document = read_yaml(path, self._tallies[group])
        named = _defaults(document, group)
        entries = _effort(document) if group == "profile" else self._keys.flatten(document)
        if group == "experiment":
            named += _take_groups(entries)
        is_extended = bool(parents) and self._groups[parents[-1]] == group
        if group != "executor" and not is_extended:  # rows carry the name of the outermost file
            entries[group] = Entry(Text(path.stem, name.origin), name.origin)
        defaults = self._defaults_list(group, named, (*parents, path))
        content = {"defaults": defaults, **self._numbered(entries)}
        self.configs.append(_Config(f"{_ROOT}/{group}", stored_name, content))
        return stored_name

    def _defaults_list(
        self, own_group: str, named: list[tuple[str, Text | None]], parents: tuple[Path, ...]
    ) -> list[object]:
        extended: list[object] = []
        overridden: dict[str, str] = {}
        for group, name in named:
            if group == "_self_" and group not in extended:
                extended.append(group)
            elif name is not None and group == own_group:
                extended.append(self.add_option(group, name, parents))
            elif name is not None and own_group == "experiment":
                overridden[f"override /{_ROOT}/{group}"] = self.add_option(group, name, parents)
            elif name is not None:
                raise UsageError(f"only an experiment can choose the {group} ({name.origin})")
        if "_self_" not in extended:
            extended.append("_self_")
        return extended + [{group: name} for group, name in overridden.items()]

    def _numbered(self, entries: Entries) -> dict[str, int]:
        for key, entry in entries.items():
            self._bounds += key.startswith(BOUND)
            if self._bounds > MAX_BOUNDS:
                message = f"the spec sets more than {MAX_BOUNDS} bounds ({entry.origin})"
                raise UsageError(message, "Keep those that matter.")
        first = len(self.entries)
        self.entries += entries.values()
        return {str(key): number for number, key in enumerate(entries, first)}


def _defaults(document: dict[Text, Node], own_group: str) -> list[tuple[str, Text | None]]:
    """Takes the defaults list out of `document`, as pairs of a group and one of its files."""
    listed = document.pop(Text("defaults"), None) or []
    pairs: list[tuple[str, Text | None]] = []
    for item in listed if isinstance(listed, list) else [listed]:
        if item == "_self_":
            pairs.append(("_self_", None))
        elif isinstance(item, Text):
            path = re.fullmatch(rf"/?({'|'.join(GROUPS)})/(.+)", item)
            pairs.append((path[1], Text(path[2], item.origin)) if path else (own_group, item))
        elif isinstance(item, dict):
            for key, value in item.items():
                group = key.removeprefix("override").strip(" /")
                if group not in GROUPS:
                    message = f"{quotation(key)} in `defaults` is not a config group ({key.origin})"
                    raise UsageError(message, nearest(group, GROUPS))
                name = None if value is None else single(group, Entry(value, key.origin))
                pairs.append((group, name))
        elif item is not None:
            raise UsageError(f"{quotation(spell(item))} in `defaults` names no file")
    return pairs


def _take_groups(entries: Entries) -> list[tuple[str, Text | None]]:
    """In an experiment, `profile: quick` is short for an entry of its defaults list."""
    taken = {group: entries.pop(group) for group in GROUPS if group in entries}
    return [(group, single(group, e)) for group, e in taken.items() if e.value is not None]


def _effort(document: dict[Text, Node]) -> Entries:
    for key in document:
        if key not in EFFORT_KEYS:
            message = f"{quotation(key)} is not a key of a profile ({key.origin})"
            raise UsageError(message, nearest(key, EFFORT_KEYS))
    values = within_file(document)
    return {FROM_FILE + key: Entry(value, key.origin) for key, value in values.items()}
