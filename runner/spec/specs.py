"""The specs of one invocation: its files composed, and its command line laid over them."""

import gc
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from itertools import product
from typing import Any

from runner.errors import UsageError
from runner.inputs.references import has_reference
from runner.inputs.text import BadValue, quotation, spell
from runner.spec.address import ADDRESS
from runner.spec.compose import builtin_settings, compose_files
from runner.spec.grids import GridReader
from runner.spec.invocation import Invocation
from runner.spec.keys import GROUPS, PROFILE_KEYS, Entries, Entry, Keys
from runner.spec.needs import spec_needs
from runner.spec.settings import JobSettings, RunSettings, job_settings, optional, run_settings

MAX_SPECS = 1000
MAX_CASES = 100_000
MAX_ENTRIES = 10_000  # of `cases`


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
        flat |= {
            key: reader.canonical(key, self.base)
            for key, entry in self.base.items()
            # A reference is resolved in each case, and may name a key that only the cases set.
            if keys.is_grid(key) and not (self.cases and has_reference(entry.value))
        }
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


@contextmanager
def _collector_paused() -> Iterator[None]:
    """It would find nothing among the values of a long file, and take a quarter of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def read_specs(
    invocation: Invocation, count: Callable[[Entries], int] = lambda grid: 1
) -> list[Spec]:
    """`count` gives the cases of one grid. Too many are refused before all specs are made."""
    sweeps = invocation.sweeps
    if (total := math.prod(map(len, sweeps.values()))) > MAX_SPECS:
        raise UsageError(
            f"sweeping {', '.join(sweeps)} gives {total:,} specs, more than {MAX_SPECS:,}",
            "Sweep fewer values.",
        )
    composed: dict[str, Entries] = {}
    builtin = builtin_settings(invocation.keys)

    @cache
    def read(combination: tuple[Entry, ...]) -> Spec:
        typed = invocation.entries | dict(zip(sweeps, combination, strict=True))
        chosen = {group: typed.pop(group) for group in GROUPS if group in typed}
        if (files := repr([entry.value for entry in chosen.values()])) not in composed:
            composed[files] = compose_files(chosen, invocation.keys, invocation.folders)
        return _spec(builtin | _without_nulls(composed[files] | typed), typed, invocation.keys)

    # Of the swept settings only the experiment brings grids, so one spec of each tells the count.
    firsts = list(product(*(e if key == "experiment" else e[:1] for key, e in sweeps.items())))
    cases = 0
    for spec in map(read, firsts):
        for grid in spec.cases or [spec.base]:
            cases += count(grid) * (total // len(firsts))
            check_case_count(cases)
    return list(map(read, product(*sweeps.values())))


def check_case_count(cases: int) -> None:
    if cases > MAX_CASES:
        raise UsageError(
            f"the spec has at least {cases:,} cases, more than {MAX_CASES:,}",
            "List fewer values, or pick combinations with `cases`.",
        )


def _spec(entries: Entries, typed: Entries, keys: Keys) -> Spec:
    typed = {key: entry for key, entry in typed.items() if keys.is_grid(key)}
    cases = _cases(entries, keys)
    if "scheme" in typed and "scheme" in entries:
        cases = _not_for_others(cases, entries, keys)
    return Spec(
        experiment=str(entries["experiment"].value) if "experiment" in entries else None,
        description=(optional(entries, "description", str) or "").strip(),
        job=job_settings(entries),
        run=run_settings(entries),
        base=entries,
        cases=[_laid_over(entries, case | typed) for case in cases],
    )


def _not_for_others(cases: list[Entries], entries: Entries, keys: Keys) -> list[Entries]:
    """Without those whose curves were chosen for other families, such as the yardstick's."""
    reader = GridReader(keys.catalog, keys)

    def families(grid: Entries) -> set[str]:
        return {scheme.family.name for scheme in reader.schemes(grid)}

    def is_for_others(case: Entries) -> bool:
        is_own = all(key in case and case[key].value is not None for key in ("scheme", "curve"))
        return is_own and families(entries | case).isdisjoint(families(entries))

    return [case for case in cases if not is_for_others(case)] or cases


def _laid_over(base: Entries, changes: Entries) -> Entries:
    entries = base | changes
    for key, entry in changes.items():
        if entry.value is None:
            del entries[key]
    return entries


def _without_nulls(entries: Entries) -> Entries:
    return {key: entry for key, entry in entries.items() if entry.value is not None}


def _cases(entries: Entries, keys: Keys) -> list[Entries]:
    if "cases" not in entries or (listed := entries["cases"].value) is None:
        return []
    mappings = [item for item in listed if isinstance(item, dict)] if listed else []
    if not mappings or len(mappings) != len(listed):
        bad = BadValue("is not a list of partial grids", "Write `cases: [{n: 10}, {n: 100}]`.")
        raise bad.at("cases", spell(listed), entries["cases"].origin)
    if len(mappings) > MAX_ENTRIES:
        message = f"cases has more than {MAX_ENTRIES:,} entries ({entries['cases'].origin})"
        raise UsageError(message, "Give the entries lists or ranges.")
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
