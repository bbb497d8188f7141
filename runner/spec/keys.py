"""The keys that a spec may set, and the flat form in which their values travel."""

from dataclasses import dataclass, fields
from typing import TypeAlias

from runner.catalog.index import Catalog
from runner.catalog.parameters import Parameter
from runner.catalog.schemes import option_key
from runner.errors import UsageError
from runner.inputs.needs import BOUND, NEED_KEYS, is_need
from runner.inputs.text import BadValue, Node, Text, fold, nearest, quotation, spell
from runner.jobs import Effort

GRID_KEYS = {
    "scheme": "scheme names, or a family's name for all of its schemes",
    "curve": "each scheme runs on those that it supports; left out, on its default",
    "security": "keep only curves of this nominal level in bits, or more; advice asks for 128",
}
SETTINGS = {
    "experiment": "a name from `pairbench list --experiments`, or a YAML file",
    "cases": "a list of partial grids, each laid over the rest of the spec",
    "description": "what the run is about",
    "profile": "the sampling effort: quick, short, light, standard or precise",
    "profile.KEY": "changes one key of that profile, as in profile.rounds=10",
    "seed": "the source of all randomness",
    "key_loading": "true also times reading and writing keys",
    "limits.timeout": "for each round of a job, such as 90s or 2h",
    "limits.memory": "for each job, such as 4GiB",
    "executor": "ray, or local for debugging",
    "executor.address": "host:port of an existing Ray cluster to run on",
    "workers": "how many jobs run at once",
    "arithmetic": "auto, or one level of the bulk routines: portable, avx512 or ifma",
    "db": "the results file",
    "resume": "true measures only what the file lacks",
    "dry_run": "true prints the plan and measures nothing",
}
GROUPS = ("experiment", "profile", "executor")  # each names a file in conf/<group>/
SWEEPABLE = ("experiment", "profile", "seed", "key_loading")  # the settings that -m may vary
PROFILE_KEYS = tuple(f"profile.{field.name}" for field in fields(Effort) if field.name != "name")
_TEXT_SETTINGS = ("db", "description", "executor.address")


@dataclass(frozen=True, eq=False)
class Entry:
    """What one key was set to. `null` takes back what an earlier file set."""

    value: Node
    origin: str


Entries: TypeAlias = dict[str, Entry]  # by dotted key


class Keys:
    """The fixed keys, and those that the catalog's families and cards declare."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.declared: dict[str, Parameter] = {}
        for family in catalog.families.values():
            self.declared = family.parameters | self.declared
        for scheme in catalog.schemes.values():
            for name, option in scheme.card.options.items():
                self.declared[option_key(scheme.name, name)] = option
        self._all = dict.fromkeys(
            [*GRID_KEYS, *self.declared, *SETTINGS, *PROFILE_KEYS, *NEED_KEYS]
        )
        del self._all["profile.KEY"]

    def __contains__(self, key: str) -> bool:
        return key in self._all or is_need(key)

    def is_grid(self, key: str) -> bool:
        return key in GRID_KEYS or key in self.declared

    def is_text(self, key: str) -> bool:
        """Whether commas and brackets in the key's value are part of it."""
        declared = self.declared.get(key)
        return declared.kind in ("text", "policy") if declared else key in _TEXT_SETTINGS

    def flatten(self, mapping: dict[Text, Node], prefix: str = "") -> Entries:
        """`limits: {timeout: 9}` and `limits.timeout: 9` as one and the same checked key."""
        entries: Entries = {}
        for name, value in mapping.items():
            if not prefix and name in self.declared and name not in entries:  # most of `cases`
                entries[str(name)] = Entry(value, name.origin)
                continue
            key = prefix + fold(name)
            if isinstance(value, dict) and (
                key in ("executor", "profile") or self._is_section(key)
            ):
                found = self.flatten(value, f"{key}.")
            elif not value and self._is_section(key) and f"{key}." != BOUND:
                found = {k: Entry(None, name.origin) for k in self._all if k.startswith(f"{key}.")}
            else:
                self.check(key, value, name.origin)
                found = {key: Entry(value, name.origin)}
            for twice in found.keys() & entries.keys():
                raise UsageError(f"{twice} is given twice ({name.origin})", "Keep one of them.")
            entries |= found
        return entries

    def check(self, key: str, value: Node, origin: str) -> None:
        if key in self:
            return
        subject = quotation(f"{key}={value}" if isinstance(value, Text) else key)
        if key.split(".")[0] in ("hydra", "hydra/launcher", "hydra/sweeper", "_target_"):
            raise UsageError(
                f"{quotation(key)} is not allowed in a spec ({origin})",
                "Remove it: a spec is data, and can neither configure Hydra nor name code to run.",
            )
        raise UsageError(f"{subject} sets an unknown key ({origin})", self._fix(key))

    def _is_section(self, key: str) -> bool:
        parts = key.split(".")
        return key in ("limits", "max") or (parts[0] == "options" and len(parts) < 3)

    def _fix(self, key: str) -> str:
        if f"{key}." == BOUND:
            return "Bound one cost, as in max.decrypt=10ms, or lift it with max.decrypt=null."
        if self._is_section(key):
            inside = [known for known in self._all if known.startswith(f"{key}.")]
            return f"Set one of: {', '.join(inside)}." if inside else "It has no options."
        if key.startswith("options."):
            scheme = key.split(".")[1]
            if adapted := self.catalog.adapted.get(scheme):
                return f"Its options are set as options.{adapted.origin.name}.NAME."
            if scheme not in self.catalog.names("scheme"):
                return f"There is no such scheme. {nearest(scheme, self.catalog.schemes)}"
            options = self.catalog.scheme(scheme).card.options
            if not options:
                return f"{scheme} has no options."
            return nearest(key, (option_key(scheme, name) for name in options))
        if longer := [known for known in self._all if known.endswith(f".{key}")]:
            return f"Did you mean {' or '.join(longer)}?"
        broken = [problem for problem in self.catalog.problems if problem.kind == "family"]
        hint = f" If it belongs to {broken[0].name}: {broken[0].message}" if broken else ""
        return nearest(key, self._all) + hint


def single(key: str, entry: Entry) -> Text:
    """The value of a key that takes only one."""
    if isinstance(entry.value, Text):
        return entry.value
    fix = f"To sweep it, add `-m {key}=a,b` to the command." if key in SWEEPABLE else "Keep one."
    raise BadValue("must be one value", fix).at(key, spell(entry.value), entry.origin)
