"""The command line of a run: Hydra's flags, and `key=value` arguments."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from runner.catalog.index import Catalog
from runner.errors import UsageError
from runner.inputs.lists import parse_range, split_values
from runner.inputs.text import (
    COMMAND_LINE,
    CONTROL_CHARACTER,
    NOT_UNICODE,
    BadValue,
    Node,
    Text,
    fold,
    nearest,
    quotation,
    spell,
)
from runner.spec.folders import ConfFolders, expand_home, is_file
from runner.spec.keys import GROUPS, SWEEPABLE, Entries, Entry, Keys
from runner.spec.overrides import parse_value

_FLAGS = ("--multirun", "--cfg", "--config-dir", "--resolve", "--help")
_LISTS = ("cases", "require", "avoid", "allow")  # settings whose one value is a list


@dataclass
class Flags:
    multirun: bool = False
    help: bool = False
    show_config: bool = False
    config_dirs: list[str] = field(default_factory=list)
    assignments: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Invocation:
    keys: Keys
    folders: ConfFolders
    entries: Entries  # a sweep over a grid key is a list here
    sweeps: dict[str, list[Entry]]  # over settings: each combination is a spec of its own


def parse_flags(arguments: list[str], keys: Keys) -> Flags:
    flags = Flags()
    rest = list(reversed(arguments))
    while rest:
        argument = rest.pop()
        flag, equals, attached = argument.partition("=")
        if not argument.startswith("-"):
            flags.assignments.append(argument)
        elif argument in ("-m", "--multirun"):
            flags.multirun = True
        elif argument in ("-h", "--help"):
            flags.help = True
        elif flag in ("-c", "--cfg"):
            if (attached if equals else rest and rest.pop()) != "job":
                raise UsageError(f"{flag} shows only the job's config", "Write --cfg job.")
            flags.show_config = True
        elif flag in ("-cd", "--config-dir"):
            if not (attached or rest):
                raise UsageError(f"{flag} needs a folder", "Write --config-dir FOLDER.")
            flags.config_dirs.append(attached or rest.pop())
        elif argument != "--resolve":  # `--cfg job` always resolves
            following = rest[-1] if rest and not re.search("^-|=", rest[-1]) else "true"
            key = fold(flag.lstrip("-"))
            fix = f"Write {key}={quotation(attached or following)}."
            if key not in keys:
                fix = f"Spec keys are written key=value. {nearest(flag, _FLAGS)}"
            raise UsageError(f"{quotation(flag)} is not a flag of a run", fix)
    return flags


def parse_invocation(arguments: list[str], catalog: Catalog) -> Invocation:
    keys = Keys(catalog)
    flags = parse_flags(arguments, keys)
    folders = ConfFolders(catalog.cwd, [_config_dir(text, catalog) for text in flags.config_dirs])
    entries: Entries = {}
    for argument in flags.assignments:
        key, text = _split(argument)
        names = {"scheme": list(catalog.schemes), "curve": list(catalog.curves)}
        options = list(folders.options(key)) if key in GROUPS else names.get(key, [])
        is_text = keys.is_text(key) or (
            key == "experiment" and is_file(catalog.cwd / expand_home(text))
        )
        try:
            if CONTROL_CHARACTER.search(argument):
                raise BadValue("holds a control character", "Remove it.")
            if NOT_UNICODE.search(argument):
                raise BadValue(
                    "is not UTF-8 text", "Set the terminal to UTF-8, or drop the accents."
                )
            value = parse_value(text, is_text=is_text, sweeping=flags.multirun, options=options)
            if key in SWEEPABLE and not is_text and parse_range(text) is not None:
                value = list(split_values(Text(text)))
        except BadValue as bad:
            raise bad.at(quotation(key), text, COMMAND_LINE) from None
        entries |= keys.flatten({Text(key): value})
    sweeps = {
        key: _sweep(key, entry.value, flags.multirun)
        for key, entry in entries.items()
        if isinstance(entry.value, list) and not keys.is_grid(key) and key not in _LISTS
    }
    return Invocation(keys, folders, entries, sweeps)


def _config_dir(text: str, catalog: Catalog) -> Path:
    folder = catalog.cwd / expand_home(text)
    try:
        if folder.is_dir():
            return folder
    except OSError:
        pass
    raise UsageError(
        f"--config-dir {quotation(text)} is not a folder",
        "Name the folder that holds experiment/ or profile/.",
    )


def _split(argument: str) -> tuple[str, str]:
    """Hydra's `+key` and `++key` mean `key` here, and its `~key` means `key=null`."""
    key, equals, text = argument.partition("=")
    if key.startswith("~"):
        return fold(key[1:]), "null"
    if not equals or not key.strip("+ "):
        raise UsageError(
            f"{quotation(argument)} is not key=value",
            "Put no space around =, and quote a value that has spaces: 'n=[10, 100]'.",
        )
    return fold(key.lstrip("+")), text


def _sweep(key: str, values: list[Node], multirun: bool) -> list[Entry]:
    if not values:
        bad = BadValue("has no value", "Give it one, or leave it out.")
    elif len(values) > 1 and key not in SWEEPABLE:
        bad = BadValue("must be one value", "It applies to the whole run, so keep one.")
    elif len(values) > 1 and not multirun:
        bad = BadValue("is a sweep", "Add -m to run each value, or keep one.")
    else:
        return [Entry(value, COMMAND_LINE) for value in values]
    raise bad.at(key, spell(values), COMMAND_LINE)
