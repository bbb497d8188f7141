"""The text that `--help` and `--cfg job` print in place of a run."""

import yaml

from runner.catalog.index import Catalog
from runner.catalog.parameters import Parameter
from runner.catalog.schemes import option_key
from runner.inputs.needs import NEED_KEYS
from runner.spec.folders import ConfFolders
from runner.spec.grids import GridReader
from runner.spec.invocation import parse_flags, parse_invocation
from runner.spec.keys import GRID_KEYS, SETTINGS, Keys
from runner.spec.specs import read_specs

_FLAGS = {
    "-m, --multirun": "commas sweep, also over experiment, profile and seed",
    "--cfg job": "print the composed spec and stop",
    "--config-dir DIR": "look in DIR first for experiment/ and profile/",
    "-h, --help": "print this text",
}
_EXAMPLES = {
    "count": "1000, 10k, 2^20",
    "share": "100, 10%, 1/3",
    "bytes": "32, 1KiB, 4MB",
    "rate": "100, 0.5, 2k",
}


def wants_help(arguments: list[str]) -> bool:
    return "-h" in arguments or "--help" in arguments


def help_text(catalog: Catalog) -> str:
    """The spec keys, with those of every family and card, and the flags of a run."""
    sections = {"Grid keys, each with a value or a list such as 'n=[1k,1M]'": GRID_KEYS}
    folders = ConfFolders(catalog.cwd)
    for family in catalog.families.values():
        declared = family.parameters | {
            option_key(scheme.name, name): option
            for scheme in catalog.schemes.values()
            if scheme.family is family
            for name, option in scheme.card.options.items()
        }
        if declared:
            rows = {key: _summary(key, parameter, folders) for key, parameter in declared.items()}
            sections[f"Grid keys of the {family.name} family"] = rows
    sections |= {"Needs, for a recommendation": NEED_KEYS, "Settings": SETTINGS, "Flags": _FLAGS}
    return "\n".join(
        f"{title}:\n" + "".join(f"  {key:<16}  {text}\n" for key, text in rows.items())
        for title, rows in sections.items()
    )


def config_text(arguments: list[str], catalog: Catalog) -> str | None:
    """With `--cfg job`, the composed spec as YAML, one document for each of a multirun's."""
    if not parse_flags(arguments, Keys(catalog)).show_config:
        return None
    invocation = parse_invocation(arguments, catalog)
    reader = GridReader(catalog, invocation.keys)
    specs = [spec.as_json(reader, invocation.keys) for spec in read_specs(invocation)]
    return yaml.safe_dump_all(specs, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _summary(key: str, parameter: Parameter, folders: ConfFolders) -> str:
    choices = folders.options(key) if parameter.kind == "profile" else parameter.choices
    forms = _EXAMPLES.get(parameter.kind) or ", ".join(choices) or parameter.kind
    default = f"; default {parameter.default}" if parameter.default else ""
    return f"{parameter.title} ({forms}{default})".strip()
