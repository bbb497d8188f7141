"""The specs of one invocation: its files composed, and its command line laid over them."""

import math
from dataclasses import asdict, dataclass
from itertools import product
from typing import Any

from runner.errors import UsageError
from runner.inputs.text import BadValue, quotation, spell
from runner.spec.address import ADDRESS
from runner.spec.compose import builtin_settings, compose_files
from runner.spec.grids import GridReader
from runner.spec.invocation import Invocation
from runner.spec.keys import GROUPS, PROFILE_KEYS, Entries, Keys
from runner.spec.needs import spec_needs
from runner.spec.settings import JobSettings, RunSettings, job_settings, optional, run_settings

MAX_SPECS = 1000
MAX_CASES = 100_000


@dataclass(frozen=True)
class Spec:
    experiment: str | None
    description: str
    job: JobSettings
    run: RunSettings
    base: Entries
    cases: list[Entries]  # each already laid over `base`

    def as_json(self, reader: GridReader, keys: Keys) -> dict[str, Any]:
        """Every value resolved. Saved as an experiment, it asks for the same run."""
        flat: dict[str, Any] = {"description": self.description} if self.description else {}
        flat |= {key: reader.canonical(key, self.base) for key in self.base if keys.is_grid(key)}
        cases = [
            {
                key: values
                for key in case
                if keys.is_grid(key) and (values := reader.canonical(key, case)) != flat.get(key)
            }
            | {key: None for key in self.base if key not in case}
            for case in self.cases
        ]
        flat |= {"cases": [_nested(case) for case in cases]} if cases else {}
        grids = (grid for grid in self.cases or [self.base] if "scheme" in grid)
        schemes = {str(name) for grid in grids for name in reader.canonical("scheme", grid)}
        flat |= spec_needs(self.base, keys.catalog, schemes).as_spec()
        flat |= {
            "profile": str(self.base["profile"].value),
            "seed": self.job.seed,
            "key_loading": self.job.key_loading,
            "limits.timeout": self.job.timeout,
            "limits.memory": self.job.memory_limit,
        }
        settings = asdict(self.run)
        address = settings.pop("address")
        # Dotted, since `profile` and `executor` hold a name of their own.
        dotted = {key: optional(self.base, key, str) for key in PROFILE_KEYS} | {ADDRESS: address}
        return _nested(flat | settings) | {key: text for key, text in dotted.items() if text}


def read_specs(invocation: Invocation) -> list[Spec]:
    sweeps = invocation.sweeps
    if (count := math.prod(map(len, sweeps.values()))) > MAX_SPECS:
        raise UsageError(
            f"sweeping {', '.join(sweeps)} gives {count:,} specs, more than {MAX_SPECS:,}",
            "Sweep fewer values.",
        )
    composed: dict[tuple[object, ...], Entries] = {}
    builtin = builtin_settings(invocation.keys)
    specs = []
    cases = 0
    for combination in product(*sweeps.values()):
        typed = invocation.entries | dict(zip(sweeps, combination, strict=True))
        chosen = {group: typed.pop(group) for group in GROUPS if group in typed}
        if (files := tuple(chosen.values())) not in composed:
            composed[files] = compose_files(chosen, invocation.keys, invocation.folders)
        entries = builtin | _without_nulls(composed[files] | typed)
        specs.append(_spec(entries, typed, invocation.keys))
        cases += len(specs[-1].cases)
        check_case_count(cases)
    return specs


def check_case_count(cases: int) -> None:
    if cases > MAX_CASES:
        raise UsageError(
            f"the spec has at least {cases:,} cases, more than {MAX_CASES:,}",
            "List fewer values, or pick combinations with `cases`.",
        )


def _spec(entries: Entries, typed: Entries, keys: Keys) -> Spec:
    typed = {key: entry for key, entry in typed.items() if keys.is_grid(key)}
    return Spec(
        experiment=str(entries["experiment"].value) if "experiment" in entries else None,
        description=(optional(entries, "description", str) or "").strip(),
        job=job_settings(entries),
        run=run_settings(entries),
        base=entries,
        cases=[_without_nulls(entries | case | typed) for case in _cases(entries, keys)],
    )


def _without_nulls(entries: Entries) -> Entries:
    return {key: entry for key, entry in entries.items() if entry.value is not None}


def _cases(entries: Entries, keys: Keys) -> list[Entries]:
    if "cases" not in entries or (listed := entries["cases"].value) is None:
        return []
    mappings = [item for item in listed if isinstance(item, dict)] if listed else []
    if not mappings or len(mappings) != len(listed):
        bad = BadValue("is not a list of partial grids", "Write `cases: [{n: 10}, {n: 100}]`.")
        raise bad.at("cases", spell(listed), entries["cases"].origin)
    cases = [keys.flatten(mapping) for mapping in mappings]
    for case in cases:
        for key, entry in case.items():
            if not keys.is_grid(key):
                raise UsageError(
                    f"{quotation(key)} cannot differ between cases ({entry.origin})",
                    "Move it out of `cases`.",
                )
    return cases


def _nested(flat: dict[str, Any]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for key, value in flat.items():
        *sections, name = key.split(".")
        branch = tree
        for section in sections:
            branch = branch.setdefault(section, {})
        branch[name] = value
    return tree
